"""Icons for the counters."""

from image import Sprites, grids

COIN, CLOCK, SKULL = grids("""
    ..kkkk..  ..kkkk..  .kkkkk..
    .kwqyOk.  .kwwwwk.  kwwwwwk.
    kwyyyyOk  kwwKww3k  wwwwww3k
    kqyrryOk  kwwKww3k  wkkwkk3k
    kyyrryok  kwwKRR3k  wkkwkk3k
    kOyyyOok  kwwww33k  3wwkw33k
    .kOoook.  .k3333k.  kw3w3wk.
    ..kkkk..  ..kkkk..  .kkkkk..
""")


def sprites() -> Sprites:
    return {"icon_coin": [COIN], "icon_clock": [CLOCK], "icon_skull": [SKULL]}
