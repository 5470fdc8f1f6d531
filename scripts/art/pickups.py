"""The coin, which is a little gold record, and the gem."""

from image import Image, Sprites, grid, grids

COIN = grids("""
    ...qqqy...  ..qqy...  .qy.  qy  .qy.  ...qqy..
    .qwyyyyyO.  .qwyyOo.  qwyo  wO  Oqyy  .Oqwyyy.
    .wyOOOOyO.  .wyOOyo.  wyOo  wO  Owyy  .OwOOyy.
    qyOyyyyqyo  qyOyyqOo  qyOo  wO  oyOy  OqOyyqyO
    qyOyrryqyo  qyOryqOo  qrOo  yO  oyry  oqOyrqyO
    qyOyrryqyo  qyOryqOo  qrOo  yO  oyry  oqOyrqyO
    yyOyyyyqOo  yyOyyqOo  yyOo  yo  oyyO  oyOyyqyO
    .yyqqqqOo.  .yyqqOo.  yyOo  Oo  oyyO  .oyqqyO.
    .OOyyOOoo.  .OyyOoo.  OOoo  Oo  oOOO  .ooyyOO.
    ...oooo...  ..Ooo...  .oo.  oo  .oo.  ...ooO..
""")

GEM = grid("""
    ...wwuuuu...
    ..wwuwuuTT..
    .wuuwuuuuTT.
    wuuuwuuuuTTT
    uwwwwwwuuuut
    TuuTuuuTTttt
    .TuTuuuTTtt.
    ..TuTuuTtt..
    ...TTuTtt...
    ....TuTt....
    .....Tt.....
""")


def gem(glint: int | None, lift: int) -> Image:
    stone = Image(GEM.width, GEM.height).stamp(GEM)
    if glint is not None:
        for x, y, key in GEM.pixels():
            if 0 <= x + y - glint < 3:
                stone.put(x, y, "w" if key in "uw" else "u")
    return Image(16, 16).stamp(stone.outlined(), 1, 2 - lift)


def sprites() -> Sprites:
    beats = ((None, 0), (None, 0), (3, 1), (8, 1), (13, 1), (None, 0))
    return {
        "coin": [face.outlined("a").centred(16, 16) for face in COIN],
        "gem": [gem(glint, lift) for glint, lift in beats],
    }
