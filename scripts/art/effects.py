"""The shot and the short-lived particles."""

import math

from image import Image, Sprites, disc_points, grids

SHOT = grids("""
    ........  ...ttt..  ........
    ...tttt.  ..tTuut.  ..ttttt.
    .ttTuuut  ttTuwwut  .tTuuwut
    tTuuwwwt  TuuwwwwT  tuTuwwwt
    tTuuwwwt  TuuwwwwT  tTuwwwwt
    .ttTuuut  ttTuwwut  .tTuuwut
    ...tttt.  ..tTuut.  ..ttttt.
    ........  ...ttt..  ........
""")

DUST = grids("""
    ........  ........  ..www...  ..ww....  ..q.....
    ........  ...ww...  .wwwwq..  .wwqP.w.  .qP.....
    ...ww...  ..wwwq..  wwwwqww.  .qqP.wqP  ......q.
    ..wwwq..  .wwwwwq.  wwwqwwqP  ..P...P.  ......P.
    ..wwqP..  .wwwqqP.  qwqqqqqP  w..wq...  ........
    ...PP...  .qqqqPP.  .qqPPqP.  qP.qP...  q.......
    ........  ..PPPP..  ..PP.P..  ........  ....P...
    ........  ........  ........  ........  ........
""")

DEBRIS = grids("""
    .PPPd.  ..PP..  .PPd..  ...Pd.
    Pddddc  .Pddd.  .Pddc.  .PPddc
    Pddocc  Pddddc  Pdddc.  Pdddoc
    ddocB.  ddocBB  Pdocc.  ddocB.
    .ccB..  .ccB..  .doBB.  .ccB..
    ......  ..B...  ..cB..  ......
""")

SCRAP = grids("""
    ......  ..Oe..  .Oww..  ...O..
    OOOOe.  .OewT.  .OeuT.  ..OeR.
    eewwT.  OeeRuT  .eeR..  .wweRr
    eRRuT.  .eRr..  .eRr..  TueRr.
    .Rr...  ..r...  .Rrr..  .T.r..
    ......  ......  ......  ......
""")

# Top-left quarters, centre row and column included: the bursts are symmetrical both ways.
SPARK = grids("""
    ........  ........  .......u  .......T  ........
    ........  .......u  .......w  .T.....u  .T......
    ........  .......w  ..u....u  ..u.....  ........
    ........  ...u...w  ...w....  ........  ........
    .......u  ....wuuw  ......TT  ........  ........
    .....uuw  ....uwww  .....T..  ........  ........
    .....uww  ....uww.  ....T...  ........  ........
    ....uwww  .uwwww..  uwu.T...  Tu......  T.......
""")
SPARKLE = grids("""
    ........  .......y  .......w  .......y  ........
    ........  .......y  .......y  ..y.....  .y......
    ........  .......w  .......O  .ywy....  ........
    .......O  .......w  ...wy...  ..y.....  ........
    .......y  ......yw  ...y....  ........  ........
    ......yw  .....Oyw  ........  ........  ........
    .....yww  ....yyww  .......y  ........  ........
    ...Oywww  yywwwwww  wyO...yw  y.......  O.......
""")


def unfolded(quarter: Image) -> Image:
    result = Image(16, 16)
    for x, y, key in quarter.pixels():
        for px, py in ((x, y), (14 - x, y), (x, 14 - y), (14 - x, 14 - y)):
            result.put(px + 1, py + 1, key)
    return result


def poof(spread: float, radius: float, core: float) -> Image:
    """A ring of puffs that fly apart as they shrink."""
    image = Image(22, 22)
    puffs = [
        (10.5 + math.cos(angle) * spread, 10.5 + math.sin(angle) * spread, radius * (1 - 0.2 * (i % 2)))
        for i, angle in enumerate(0.3 + math.tau * i / 7 for i in range(7))
    ]
    for cx, cy, size in sorted(puffs, key=lambda puff: puff[1]):
        for x, y in disc_points(cx, cy, size):
            image.put(x, y, "w" if math.hypot(x - cx + 0.8, y - cy + 1) < size else "m")
    if core:
        image.disc(10.5, 10.5, core, "y")
        image.disc(10.5, 10.5, core - 1.2, "w")
    return image.outlined("v" if radius > 2 else "2")


def sprites() -> Sprites:
    stages = ((2, 3, 4), (4.5, 4.4, 5), (6.6, 4, 2.5), (8, 3, 0), (9, 2, 0), (9.8, 1.1, 0))
    return {
        "shot": SHOT,
        "dust": DUST,
        "spark": [unfolded(quarter) for quarter in SPARK],
        "poof": [poof(*stage) for stage in stages],
        "sparkle": [unfolded(quarter) for quarter in SPARKLE],
        "debris": [chunk.outlined() for chunk in DEBRIS],
        "scrap": [bit.outlined() for bit in SCRAP],
    }
