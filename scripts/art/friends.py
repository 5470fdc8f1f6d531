"""Wireless the valve radio, Deck the reel-to-reel recorder, and Juke the jukebox."""

import math

from image import Image, Sprites, grid, grids
from shapes import layers, paired, polar, slab, stroke

RADIO = grid("""
    ......kkkkkk......
    ....kkPdddddkk....
    ...kdcObyybOcBk...
    ..kdObObyybObOBk..
    .kdccccccccccccBk.
    .kdwwwwccccwwwwBk.
    kdwwkkkkcckkkkwwBk
    kdckqqqqkkqqqqkcBk
    kdckqqkqkkqqkqkcBk
    kdckyykykkyykykcBk
    kdcckkkkeekkkkccBk
    kdcccwwwRRwwwcccBk
    kdwwwww3kk3wwwwwBk
    kdc333BBBBBB333BBk
    kcyOBBBBBBBBBByObk
    kkkkkkkkkkkkkkkkkk
""")

VALVE, SLIPPER = grids("""
    ..kk..  ......
    .kuuk.  ......
    kuywTk  .kkkk.
    kuOyTk  keeeRk
    k3321k  kkkkkk
""")

CANE = grid("""
    .qqP.
    q...P
    P...d
    ....d
    ....d
    ....d
    ....d
    ....d
    ....c
    ....3
""")

RECORDER = grid("""
    .kkkkkkkkkkkkkkkk.
    khhhhhhhhhhhhhhhGk
    khGGGGGGGGGGGGGGgk
    khGGGGGGGGGGGGGGgk
    khGwwwwwwwwwwwqGgk
    khwqqkqqqqqqkqqPgk
    khwqqkqqqqqqkqqPgk
    khqeeqqkqqkqqeePgk
    khqqqqqqkkqqqqPPgk
    khGPPPPPPPPPPPPGgk
    kGgeRgw3gw3gyOggfk
    kgfffffffffffffffk
    .kkkkkkkkkkkkkkkk.
""")

SHADES = grid("""
    kkkkkkkkkkkkkkkkkkkkkkkk
    .kKuuKKKKKkkkkKuuKKKKKk.
    .kuuKKKKTKk..kuuKKKKTKk.
    .kuKKKKTKKk..kuKKKKTKKk.
    ..kKKKTKKk....kKKKTKKk..
    ...kkkkkk......kkkkkk...
""")

GRIN = grid("""
    .k............k.
    kkkkkkkkkkkkkkkk
    .kwww3www3wyywk.
    ..kww3www3wyOk..
    ...kkwwwwwwkk...
    .....kkkkkk.....
""")

GLOVE = grid("""
    ..w.w..
    w.w.w..
    wwwww..
    wwww3.w
    wwww3w3
    .w333..
    .uTt...
""")

FIST = grid("""
    uTt...
    wwww3.
    wwwww3
    w3w3w3
    w2w23.
""")

# The record in the dome doubles as a quiff.
QUIFF = grid("""
    .......kkkkkkkk.......
    ....kkk2K1KK1KKkkk....
    ..kkK23K1KKKK1KK1Kkk..
    .kK1K32KKeeeeKK1KK1Kk.
    kK1KK2KKeqkkeRKK1KK1Kk
    kkkkkkkkkkkkkkkkkkkkkk
""")

CREST = grid("""
    .....qy.....
    ..q.qwyO.y..
    .qwyqyyOqyO.
    qyyOyeRyOyOo
    yyOOyRrOOOoo
""")


def reel(size: int, spin: float) -> Image:
    """A rim, a hub and three spokes over the wound tape."""
    image, radius = Image(size, size), size / 2
    for x, y, distance, angle in polar(size, size):
        turn = (angle - spin + math.pi / 3) % (math.tau / 3) - math.pi / 3
        if distance < 0.5:
            image.put(x, y, "e")
        elif radius * 0.26 < distance < radius - 1 and abs(math.sin(turn)) * distance > (size - 4) / 9:
            image.put(x, y, "b" if distance < radius * 0.6 else "B")
        elif distance < radius:
            image.put(x, y, "w" if x + y < size + 2 else "3")
    return image.outlined()


def wireless(index: int) -> Image:
    bob = (0, 0, 1, 1)[index]
    valve = VALVE if index % 3 else VALVE.recoloured("ywO", "Oyo")
    frame = layers(24, 24, (SLIPPER, 3, 19), (SLIPPER, 11, 19), (valve, 7, 1 + bob), (RADIO, 1, 5 + bob))
    if index in (1, 2):
        for x in (6 - index, 13 + index):
            stroke(frame, "y", (x, 4 - index), (x, 5 - index))
    return frame.stamp(CANE.outlined(), 17, 12)


def deck(index: int) -> Image:
    bob, lag = (0, 0, 1, 1)[index], (1, 0, 0, 1)[index]
    spool = reel(9, math.tau * index / 12)
    foot = SLIPPER.recoloured("eR", "yO")
    return layers(24, 24, (foot, 5, 19), (foot, 13, 19), (RECORDER, 3, 8 + bob), (spool, 1, lag), (spool, 12, lag))


def neon(width: int, height: int, phase: int) -> Image:
    """The jukebox's arch: two tubes, with bubbles that rise through the outer one."""
    image, radius = Image(width, height), width / 2
    for y in range(height):
        for x in range(width):
            dx, dy = abs(x + 0.5 - radius), max(0, radius - y - 0.5)
            depth = radius - math.hypot(dx, dy)
            along = math.atan2(dy, dx) * (radius - 3) - max(0, y - radius)
            if depth >= 0:
                key = "ReeOyqOkuTk"[int(depth)] if depth < 11 else "b"
                image.put(x, y, "w" if 3 <= depth < 5 and (along - phase * 2) % 8 < 1.6 else key)
    return image.outlined()


def grille(width: int, height: int) -> Image:
    image = Image(width, height)
    for x, y, _ in slab(width, height, "rrrr", 1, 6).pixels():
        image.put(x, y, "O" if (x + y) % 5 == 0 else "o" if (width - 1 - x + y) % 5 == 0 else "r")
    return image.outlined()


def juke(index: int) -> Image:
    nod = index % 2
    frame = layers(
        48,
        64,
        (neon(40, 54, index), 3, 4),
        (CREST.outlined(), 17, 1),
        (slab(26, 23, "wqPd", 13, 2).outlined(), 10, 12),
        (QUIFF, 13, 13),
        (SHADES, 12, 21 + nod),
        (GRIN, 16, 28 + nod),
        (grille(18, 13), 14, 42),
        (slab(30, 5, "w321").outlined(), 8, 36),
        (slab(42, 5, "dcBb").outlined(), 2, 57),
        (paired(slab(9, 4, "w321").outlined(), 22), 2, 52),
        (slab(8, 8, "qyOo", 4, 4).outlined(), 19, 45),
    )
    frame.rect(23, 48, 2, 4, "k")
    for key in range(7):
        frame.rect(11 + key * 4, 38, 2, 2, "y" if key % 4 == index else "R")
    frame.stamp(GLOVE.mirrored().outlined(), 39, (29, 27, 26, 27)[index])
    return frame.stamp(FIST.outlined(), 1, 36 + nod)


def sprites() -> Sprites:
    return {f"{friend.__name__}_idle": [friend(index) for index in range(4)] for friend in (wireless, deck, juke)}
