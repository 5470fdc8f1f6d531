"""Large tower scenery that stands behind the hero: moonlit grey, unlike the sky and the girders."""

import math

from aerials import beacon, dish, pylon, yagi
from image import Image, Sprites, grid
from paint import cylinder, ellipse, fill, line, panel, polygon, prop, sag

# Nothing red and no lettering, or it would pass for a checkpoint.
WAVEFORM = grid("""
    ...3.........3.....
    ..3.3...3...3.3....
    33..3..3.3.3..3..33
    .....33...3...3.3..
    .....3.........3...
""")


def uplink() -> Image:
    image = prop()
    fill(image, polygon([(13, 48), (18, 27), (23, 27), (28, 48)]), "2")
    fill(image, polygon([(17, 45), (20.5, 33), (24, 45)]), "H")
    fill(image, line((23, 29), (27, 46)), "Q")
    panel(image, 10, 45, 22, 4, "Q21")
    dish(image, 25, 20, 18, -0.7, "3Q21")
    return image


def console() -> Image:
    image = prop()
    fill(image, ellipse(23.5, 22, 15, 7), "Q")
    fill(image, ellipse(23.5, 23, 15, 7), "2")
    image.rect(9, 22, 30, 12, "2")
    panel(image, 12, 20, 16, 12, "HCQ")
    fill(image, line(*((13 + dx, 25.5 + 3 * math.sin(dx * 0.85)) for dx in range(14))), "T")
    for y in (23, 29):
        image.disc(33, y, 2.3, "H")
        fill(image, line((33, y), (34, y - 1)), "3")
    fill(image, polygon([(9, 33), (39, 33), (43, 39), (5, 39)]), "Q")
    for index, x in enumerate(range(11, 38, 4)):
        image.rect(x, 34, 1, 4, "1")
        image.rect(x - 1, 34 + index * 5 % 3, 3, 1, "R" if index == 5 else "3")
    image.rect(5, 39, 38, 2, "2")
    panel(image, 9, 41, 30, 8, "H1H")
    for x in range(13, 36, 3):
        image.rect(x, 43, 1, 4, "H")
    return image


def aerial() -> Image:
    image = prop()
    for x in (9, 39):
        fill(image, line((24, 26), (x, 47)), "2")
    cylinder(image, 23, 4, 2, 44, "2Q")
    yagi(image, 24, 11, 27, "Q2")
    yagi(image, 26, 23, 18, "Q2")
    panel(image, 20, 38, 8, 11, "Q21")
    image.put(23, 41, "u")
    beacon(image, 24, 3, 1)
    return image


def scope() -> Image:
    image = prop()
    for x in (15, 32):
        pylon(image, x, 24, 48, (2, 3), 1, "Q2")
    fill(image, ellipse(23.5, 16, 14, 6), "2")
    panel(image, 9, 14, 30, 13, "Q21")
    panel(image, 11, 16, 26, 9, "K12")
    image.stamp(WAVEFORM, 14, 18)
    fill(image, sag(18, 28, 30, 31, 5), "c")
    return image


def tape_deck() -> Image:
    image = prop()
    panel(image, 11, 17, 26, 32, "Q21")
    fill(image, line((13, 21), (20, 29), (27, 29), (34, 21)), "c")
    for x, turn in ((15, 0.4), (32, 1.3)):
        image.disc(x, 17, 7.4, "3")
        image.disc(x - 0.5, 17.5, 6.8, "Q")
        for spoke in range(3):
            angle = turn + spoke * math.tau / 3
            image.disc(x + math.cos(angle) * 4, 17 + math.sin(angle) * 4, 1.8, "1")
        image.put(x, 17, "H")
    panel(image, 21, 27, 6, 4, "3Q1")
    panel(image, 14, 33, 11, 6, "HnQ")
    fill(image, line((19, 37), (21, 34)), "r")
    for x in (27, 30, 33):
        panel(image, x, 35, 2, 3, "331")
    for y in (41, 43, 45):
        image.rect(14, y, 14, 1, "I")
    image.put(32, 42, "u")
    return image


def tannoy() -> Image:
    image = prop()
    cylinder(image, 22, 6, 4, 42, "122Q")
    cylinder(image, 20, 42, 8, 6, "122Q")
    for side, y, radius in ((-1, 12, 7), (1, 15, 8), (-1, 28, 5)):
        length = radius * 2
        for step in range(length):
            half = round(1.2 + (radius - 1.5) * (step / length) ** 2.4)
            x = 24 + side * (2 + step)
            image.rect(x, y - half, 1, half + 1, "Q")
            image.rect(x, y + 1, 1, half, "2")
        x = 24 + side * (2 + length)
        fill(image, ellipse(x, y, radius * 0.4 + 0.4, radius + 0.4), "3")
        fill(image, ellipse(x, y, radius * 0.4 - 0.6, radius - 0.6), "I")
        image.rect(x - (side > 0), y - 1, 2, 2, "2")
    return image


def sprites() -> Sprites:
    return {"tower_props": [uplink(), console(), aerial(), scope(), tape_deck(), tannoy()]}
