"""Scenery that a level places itself, and the tiles that imported levels need."""

from random import Random

from backdrop import cloud, crown
from image import Image, Sprites
from meadow_props import FOLIAGE, speaker, tree
from paint import box, cylinder, ellipse, fill, panel, tint


def lone_cloud(width: int, height: int, radii: tuple[int, ...]) -> Image:
    image = Image(width, height)
    cloud(image, 8, height - 4, radii)
    return image.recoloured("qP", "wq")


def bush(width: int, height: int, crowns: tuple[tuple[int, int], ...]) -> Image:
    image, rng = Image(width, height), Random(width)
    for x, radius in crowns:
        crown(image, rng, x, height - radius // 2, radius, FOLIAGE)
    return image


def hill() -> Image:
    image, rng = Image(80, 40), Random(4)
    fill(image, ellipse(39.5, 44, 40, 42), "n")
    tint(image, ellipse(43, 47, 40, 42), "n", "N")
    for _ in range(14):
        tint(image, box(rng.randrange(12, 68), rng.randrange(12, 38), 3, 1), "N", "M")
    return image


def flower() -> Image:
    image = Image(16, 16)
    for x, top, key in ((4, 8, "y"), (8, 5, "e"), (12, 9, "w")):
        image.rect(x, top, 1, 16 - top, "g")
        image.put(x + 1, top + 4, "G")
        image.disc(x, top, 1.2, key)
        image.put(x, top, "O")
    return image


def flag() -> Image:
    image = Image(14, 10)
    for x, y in box(0, 0, 14, 10):
        image.put(x, y, "w" if (x // 3 + y // 3) % 2 else "K")
    return Image(16, 16).stamp(image.outlined(), 0, 1)


def block() -> Image:
    image = Image(16, 16)
    image.rect(0, 0, 16, 16, "k")
    panel(image, 1, 1, 14, 14, "321")
    panel(image, 4, 4, 8, 8, "123")
    return image


def pipe(*, is_top: bool, is_right: bool) -> Image:
    image = Image(32, 16)
    image.rect(0, 0, 32, 16, "k")
    cylinder(image, 1, 0, 30, 16, "TuTTTTtt")
    if is_top:
        image.rect(0, 0, 32, 1, "k")
        image.rect(1, 1, 30, 1, "u")
        image.rect(0, 7, 32, 1, "k")
        image.rect(1, 8, 30, 2, "t")
    return Image(16, 16).stamp(image, -16 * is_right)


def pole(*, is_top: bool) -> Image:
    image = Image(16, 16)
    image.rect(6, 0, 4, 16, "k")
    for y in range(0, 16, 4):
        image.rect(7, y, 2, 4, "R" if y % 8 else "w")
    if is_top:
        image.rect(6, 0, 4, 3, ".")
        image.disc(7.5, 7, 5.6, "k")
        image.disc(7.5, 7, 4.6, "R")
        image.disc(6.5, 6, 2, "e")
        image.put(6, 5, "w")
    return image


def sprites() -> Sprites:
    return {
        "cloud": [lone_cloud(44, 16, (3, 6, 4, 3))],
        "big_cloud": [lone_cloud(76, 24, (4, 7, 12, 9, 6, 4))],
        "bush": [bush(32, 16, ((16, 8), (8, 6), (24, 6)))],
        "big_bush": [bush(64, 28, ((32, 14), (18, 11), (46, 11), (8, 6), (56, 6)))],
        "hill": [hill()],
        "tree": [tree(((24, 12, 10), (34, 22, 9), (14, 21, 9)), FOLIAGE, "dcB")],
        "flower": [flower()],
        "speaker": [speaker()],
        "flag": [flag()],
        "block": [block()],
        "pipe": [pipe(is_top=is_top, is_right=is_right) for is_top in (False, True) for is_right in (False, True)],
        "pole": [pole(is_top=False)],
        "pole_top": [pole(is_top=True)],
    }
