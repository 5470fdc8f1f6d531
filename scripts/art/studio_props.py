"""Instruments left in the studio. They are dim and have no flat tops, so that none looks fit to stand on."""

from image import Image, Sprites
from paint import ellipse, fill, line, polygon, prop


def stand(image: Image, x: int, top: int) -> None:
    fill(image, line((x, top), (x, 42)), "f")
    fill(image, line((x + 1, top), (x + 1, 42)), "S")
    fill(image, line((x - 6, 47), (x, 41), (x + 6, 47)), "f")


def microphone() -> Image:
    image = prop()
    stand(image, 20, 22)
    fill(image, line((12, 28), (32, 14)), "f")
    fill(image, line((12, 29), (32, 15)), "S")
    fill(image, ellipse(34, 17, 3.4, 5.4), "f")
    fill(image, ellipse(34, 18, 2.4, 3.4), "l")
    return image


def bass() -> Image:
    image = prop()
    for key, inset in (("S", 0), ("l", 1), ("Y", 2.4)):
        image.disc(24, 37, 9.6 - inset, key)
        image.disc(24, 25, 7.4 - inset, key)
    image.rect(23, 7, 3, 27, "S")
    image.rect(24, 7, 1, 33, "f")
    image.disc(24, 6, 2.3, "l")
    for side in (-1, 1):
        fill(image, line((24 + side * 3, 32), (24 + side * 4, 34), (24 + side * 4, 37), (24 + side * 5, 38)), "S")
    image.rect(24, 46, 1, 2, "f")
    return image


def drum() -> Image:
    image = prop()
    stand(image, 36, 21)
    fill(image, ellipse(36, 20, 8, 1.5, 0.4), "l")
    fill(image, line((8, 47), (18, 36), (28, 47)), "f")
    for radius, key in ((11.4, "S"), (10.4, "l"), (8.4, "X")):
        image.disc(18, 36, radius, key)
    image.disc(21, 39, 2.4, "S")
    return image


def music_stand() -> Image:
    image = prop()
    stand(image, 24, 28)
    fill(image, polygon([(14, 20), (30, 14), (34, 26), (18, 32)]), "S")
    fill(image, polygon([(16, 20), (29, 15), (32, 25), (19, 30)]), "f")
    for row in range(3):
        fill(image, line((19 + row, 21 + row * 3), (27 + row, 18 + row * 3)), "W")
    return image


def sprites() -> Sprites:
    return {"studio_props": [microphone(), bass(), drum(), music_stand()]}
