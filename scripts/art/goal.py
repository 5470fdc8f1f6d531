"""The finish post: a studio stand with a record lamp and a chequered pennant."""

import math

from image import Image, Sprites, grid

FRAMES = 6

LAMP = grid("""
    ...kkkkkk...
    ..k3ww332k..
    .k3kkkkkk2k.
    k3kReeeeRk2k
    kwkewqeeek2k
    kwkeqqeeek1k
    k3keeeeeRk1k
    k3kReeeRRk1k
    k2kkRRRRkk1k
    .k2kkkkkk1k.
    ..k222111k..
    ...kkkkkk...
""")

POST = grid("""
    kw2k
    kw2k
    kw2k
    k32k
    keRk
    keRk
    keRk
    kRrk
""")

BASE = grid("""
    ......kkkkkk......
    .....kqyyOOok.....
    ..kkkkkkkkkkkkkk..
    .k3www3333333322k.
    .k2kkkkkkkkkkkk1k.
    .k2kGkGkhkykekk1k.
    .k2kGkGkhkykekk1k.
    k3222222222222211k
    kkkkkkkkkkkkkkkkkk
""")


def pennant(phase: float) -> Image:
    cloth = Image(12, 12)
    for x in range(12):
        # Each column of squares moves as one, or the check would break up. The first is pinned to the post.
        column = x // 3
        angle = column * 1.1 - phase
        top = 1 + (round(math.sin(angle)) if column else 0)
        shades = "wK" if not column or math.cos(angle) > -0.5 else "3K"
        for y in range(9):
            cloth.put(x, top + y, shades[(column + y // 3) % 2])
    return cloth.outlined()


def frame(index: int) -> Image:
    image = Image(32, 48).stamp(pennant(math.tau * index / FRAMES), 17, 15)
    for top in range(12, 40, POST.height):
        image.stamp(POST, 14, top)
    glow = (0, 1, 2, 2, 1, 0)[index]
    image.stamp(LAMP if glow else LAMP.recoloured("qeR", "eRr"), 10, 3)
    for dx, dy, x, y in ((-1, 0, 8, 9), (1, 0, 23, 9), (-1, -1, 10, 3), (1, -1, 21, 3)):
        for step in range(glow + 1 if glow else 0):
            image.put(x + dx * step, y + dy * step, "eey"[step])
    unlit = ("hye", "ye", "", "e", "ye", "hye")[index]
    return image.stamp(BASE.recoloured(unlit, "K" * len(unlit)), 7, 39)


def sprites() -> Sprites:
    return {"goal": [frame(index) for index in range(FRAMES)]}
