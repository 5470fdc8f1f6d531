"""Square digits of one width. The font's own are round, and at five pixels its 6, 8 and 9 look alike."""

from image import Sprites, grids

DIGITS = grids("""
    www  .w.  www  www  w.w  www  www  www  www  www  w.w
    w.w  ww.  ..w  ..w  w.w  w..  w..  ..w  w.w  w.w  ..w
    w.w  .w.  www  .ww  www  www  www  ..w  www  www  .w.
    w.w  .w.  w..  ..w  ..w  ..w  w.w  .w.  w.w  ..w  w..
    www  www  www  www  ..w  ww.  www  .w.  www  www  w.w
""")


def sprites() -> Sprites:
    return {"digits": DIGITS}
