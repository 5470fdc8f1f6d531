"""Icons for the counters."""

from image import Sprites, grids

COIN, CLOCK, SKULL = grids("""
    ..kkkk..  ..kkkk..  .kkkkkk.
    .kwqyOk.  .kwwwwk.  kwwwww3k
    kwyyyyOk  kwwKww3k  kwwwww3k
    kqyrryOk  kwwKww3k  kkkwwkkk
    kyyrryok  kwwKRR3k  kwkwwk3k
    kOyyyOok  kwwww33k  kwww333k
    .kOoook.  .k3333k.  .kwk3kk.
    ..kkkk..  ..kkkk..  ..kkkk..
""")


def sprites() -> Sprites:
    return {"icon_coin": [COIN], "icon_clock": [CLOCK], "icon_skull": [SKULL]}
