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
    cloth = Image(13, 14)
    for x in range(13):
        angle = x * 0.55 - phase
        # The ripple grows away from the post, where the cloth is pinned.
        top = 2 + round(math.sin(angle) * min(1.4, x * 0.3))
        shades = "wK" if math.cos(angle) > -0.4 else "3k"
        for y in range(9):
            if x < 10 + abs(y - 4):
                cloth.put(x, top + y, shades[(x // 3 + y // 3) % 2])
    return cloth.outlined()


def frame(index: int) -> Image:
    image = Image(32, 48).stamp(pennant(math.tau * index / FRAMES), 17, 13)
    for top in range(12, 40, POST.height):
        image.stamp(POST, 14, top)
    glow = (0, 1, 2, 2, 1, 0)[index]
    image.stamp(LAMP if glow else LAMP.recoloured("qeR", "eRr"), 10, 3)
    for dx, dy, x, y in ((-1, 0, 8, 9), (1, 0, 23, 9), (-1, -1, 10, 3), (1, -1, 21, 3)):
        for step in range(glow + 1 if glow else 0):
            image.put(x + dx * step, y + dy * step, "eey"[step])
    level = ("hyeKKK", "hyehKK", "hyehye", "hyehyK", "hyehKK", "hyeKKK")[index]
    return image.stamp(BASE.recoloured(level[:3], level[3:]), 7, 39)


def sprites() -> Sprites:
    return {"goal": [frame(index) for index in range(FRAMES)]}
