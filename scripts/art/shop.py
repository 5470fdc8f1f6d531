"""The record shop. The wall is quiet behind the shopkeeper and the hero, and a menu covers most of the right."""

from random import Random

from image import Image, Sprites, disc_points, grids
from landscape import HEIGHT, WIDTH
from paint import box, fill, line, panel, polygon, sag, tint
from shop_stock import (
    CAT,
    IVY,
    SLEEVES,
    TURNTABLE,
    bookcase,
    crate,
    lamp,
    record,
    shelf,
)

FLOOR, DADO = 176, 138

# What lamplight does to the wall, the panelling and the floor.
LIT = ("ACDabBc", "CDEbBcd")

NEON = grids("""
    wwwww..  .wwwww  ..wwww.  ..www..  wwwww..  wwww...  .wwww.
    w....w.  w.....  .w....w  .w...w.  w....w.  w...w..  w....w
    w.....w  w.....  w......  w.....w  w.....w  w....w.  w.....
    w.....w  w.....  w......  w.....w  w.....w  w.....w  w.....
    w....w.  w.....  w......  w.....w  w....w.  w.....w  .ww...
    w.www..  w.www.  w......  w.....w  w.www..  w.....w  ...ww.
    w...w..  w.....  w......  w.....w  w...w..  w.....w  .....w
    w....w.  w.....  w......  w.....w  w....w.  w....w.  .....w
    w.....w  w.....  .w....w  .w...w.  w.....w  w...w..  w....w
    w.....w  .wwwww  ..wwww.  ..www..  w.....w  w.ww...  .wwww.
""")


def walls(image: Image) -> None:
    image.rect(0, 0, WIDTH, DADO, "A")
    for x in range(0, WIDTH, 16):
        image.rect(x, 0, 1, DADO, "C")
        for y in range(x // 16 % 2 * 8, DADO, 16):
            fill(image, disc_points(x + 8, y, 1), "C")
    image.rect(0, DADO, WIDTH, FLOOR - DADO, "b")
    for x in range(-6, WIDTH, 24):
        panel(image, x, DADO + 8, 19, 21, "abB")
    for y, key in ((DADO, "c"), (DADO + 1, "B"), (DADO + 3, "a"), (FLOOR - 5, "B"), (FLOOR - 1, "a")):
        image.rect(0, y, WIDTH, 1, key)


def floor(image: Image, rng: Random) -> None:
    image.rect(0, FLOOR, WIDTH, HEIGHT - FLOOR, "B")
    top = FLOOR
    for depth in (4, 5, 6, 7, 8, 10):
        image.rect(0, top + depth - 1, WIDTH, 1, "b")
        for left in range(rng.randrange(-50, 0), WIDTH, 58):
            image.rect(left, top, 1, depth, "b")
            image.rect(left + 1, top, rng.randrange(8, 30), 1, "c")
            image.rect(left + rng.randrange(10, 40), top + depth // 2, rng.randrange(4, 12), 1, "b")
        top += depth
    image.rect(0, FLOOR, WIDTH, 1, "c")
    tint(image, box(0, HEIGHT - 18, WIDTH, 18), "cBb", "Bba")


def rug(image: Image) -> None:
    for inset, key in ((0, "r"), (2, "d"), (3, "R"), (5, "r")):
        top, bottom, dx = FLOOR + 1 + inset, FLOOR + 23 - inset, inset * 2
        fill(image, polygon([(42 + dx, top), (142 - dx, top), (152 - dx, bottom), (30 + dx, bottom)]), key)
    for x in range(55, 130, 18):
        y = FLOOR + 12
        fill(image, line((x - 6, y), (x, y - 3), (x + 6, y), (x, y + 3), (x - 6, y)), "o")
        image.rect(x - 1, y, 3, 1, "P")
    for x in range(31, 152, 2):
        image.rect(x, FLOOR + 23, 1, 2, "d")


def neon(image: Image, left: int, top: int) -> None:
    for x in (left + 10, left + 73):
        image.rect(x, 8, 1, top - 8, "2")
    panel(image, left, top, 84, 24, "cak")
    fill(image, line((left + 3, top + 20), (left + 80, top + 20)), "T")
    fill(image, line((left + 3, top + 3), (left + 80, top + 3)), "T")
    for index, letter in enumerate(NEON):
        image.stamp(letter.recoloured("w", "q").outlined("R").outlined("r"), left + 6 + index * 10, top + 5)


def window(image: Image, cx: int, cy: int) -> None:
    for radius, key in ((20.4, "B"), (19.4, "d"), (18.4, "c"), (16.4, "a"), (15.4, "I")):
        image.disc(cx, cy, radius, key)
    tint(image, box(cx - 16, cy + 2, 33, 16), "I", "J")
    tint(image, [*disc_points(cx - 9, cy + 20, 13), *disc_points(cx + 10, cy + 22, 13)], "J", "H")
    fill(image, set(disc_points(cx + 7, cy - 7, 4.4)) - set(disc_points(cx + 5, cy - 9, 3.6)), "q")
    fill(image, ((cx - 8, cy - 8), (cx - 4, cy - 12), (cx - 11, cy - 3), (cx + 11, cy + 3)), "3")
    image.rect(cx - 16, cy, 33, 1, "c")
    image.rect(cx, cy - 16, 1, 33, "c")


def rafters(image: Image, rng: Random) -> None:
    for y, key in enumerate("aabBBBBbak"):
        image.rect(0, y, WIDTH, 1, key)
    for x in range(0, WIDTH, 14):
        image.rect(x, rng.randrange(3, 7), rng.randrange(5, 12), 1, rng.choice("bc"))
    for left in range(0, WIDTH, 64):
        wire = list(sag(left, 8, left + 64, 8, 7))
        fill(image, wire, "k")
        for index, (x, y) in enumerate(wire[6::13]):
            tint(image, disc_points(x + 0.5, y + 3, 4.6), *LIT)
            bright, dim = ("yO", "Pe", "uT")[(index + left // 32) % 3]
            image.rect(x, y + 1, 2, 4, dim)
            image.rect(x - 1, y + 2, 4, 2, dim)
            image.rect(x, y + 2, 2, 2, bright)
        panel(image, left - 4, 0, 9, 12, "cBa")


def room() -> Image:
    image, rng = Image(WIDTH, HEIGHT), Random(4)
    walls(image)
    floor(image, rng)
    # The shopkeeper's glow. The room never scrolls, so its chequered fringe does not shimmer.
    for radius, lowest in ((104, FLOOR), (50, DADO)):
        fringe = (point for point in disc_points(70, 132, radius + 4) if sum(point) % 2)
        tint(image, ((x, y) for x, y in (*disc_points(70, 132, radius), *fringe) if y < lowest), *LIT)
    tint(image, polygon([(132, 80), (151, 80), (162, 118), (121, 118)]), *LIT)
    rug(image)
    window(image, 23, 50)
    neon(image, 52, 26)
    shelf(image, 48, 76, 66)
    for index, x in enumerate((51, 66, 81)):
        image.stamp(SLEEVES[index], x, 64)
    record(image, 104, 70, 5, "e")
    image.stamp(SLEEVES[3], 94, 64)
    for x, y, label, shades in ((62, 95, "R", "2Kk"), (82, 95, "r", "qOo"), (102, 95, "T", "2Kk")):
        record(image, x, y, 8, label, shades)
    bookcase(image, rng, -3, FLOOR - 83, 44, 4)
    image.stamp(CAT, 22, FLOOR - 90).stamp(IVY, 2, FLOOR - 91)
    shelf(image, 120, 118, 36)
    image.stamp(TURNTABLE, 125, 109)
    lamp(image, 141, 8, 72)
    for left in (166, 314):
        bookcase(image, rng, left, FLOOR - 123, 72, 6)
    for index, x in enumerate(range(250, 310, 24)):
        record(image, x + 2, 76, 9, "ROT"[index])
    shelf(image, 244, 118, 64)
    for index, x in enumerate(range(247, 300, 15)):
        image.stamp(SLEEVES[index + 2], x, 106)
    for x, y, first in ((246, FLOOR, 0), (278, FLOOR, 2), (3, FLOOR + 30, 3)):
        crate(image, x, y, first)
    rafters(image, rng)
    return image


def sprites() -> Sprites:
    return {"shop_room": [room()]}
