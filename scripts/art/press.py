"""The pressing plant's stamper: a deck to ride on, two VU meters for eyes, and a striped die that crushes."""

from image import Image, Sprites, grid
from paint import panel
from shapes import paired, stroke

METER = grid("""
    kkkk...........
    kkkkkkkk.......
    kOOkkkkkkkkk...
    kyyOOOOkkkkkkkk
    kqqyyyyOOOOkkkk
    kqwqqqqyyyyOOOk
    kqwwwwwqqqqyyyk
    kqwwwwwwwwwwqqk
    kyqqqqqqqqqqqyk
    .kkkkkkkkkkkkk.
    ..wwwwwwwwwww..
""")

GRILLE = grid("""
    ..kkkkkkkk
    .kww1ww1ww
    kk33K33K33
    kkkkkkkkkk
""")

BOLT = grid("w3\n3K")


def casing() -> Image:
    image = Image(48, 32)
    image.rect(0, 0, 48, 32, "k")
    for y, key in enumerate("wyO", 1):
        image.rect(1, y, 46, 1, key)
    image.rect(46, 2, 1, 2, "o")
    panel(image, 6, 5, 36, 18, "332")
    image.rect(6, 5, 36, 1, "2")
    image.rect(7, 21, 35, 1, "2")
    image.rect(6, 22, 36, 1, "1")
    for left in (1, 43):
        panel(image, left, 5, 4, 18, "21K")
        image.stamp(BOLT, left + 1, 7).stamp(BOLT, left + 1, 19)
        for y in (11, 13, 15):
            image.rect(left + 1, y, 2, 1, "k")
    for y in range(24, 30):
        for x in range(1, 47):
            # The stripes meet in the middle, as chevrons that point down.
            ramp = "qyO" if (min(x, 47 - x) - y) % 8 < 4 else "1Kk"
            image.put(x, y, ramp[(y > 24) + (y > 28)])
    image.rect(1, 30, 46, 1, "2")
    return image.stamp(paired(GRILLE), 14, 18)


def press(swings: tuple[int, int]) -> Image:
    frame = casing().stamp(paired(METER, 2), 8, 6)
    for x, swing in zip((15, 32), swings, strict=True):
        stroke(frame, "R", (x, 13), (x + swing, 10))
        frame.rect(x - 1, 13, 3, 2, "k")
    return frame


def sprites() -> Sprites:
    return {"press": [press(swings) for swings in ((-3, -3), (0, -1), (3, 3), (1, 0))]}
