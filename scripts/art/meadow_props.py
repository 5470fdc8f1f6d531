"""Large meadow scenery that stands behind the hero: soft colours and no outline."""

from random import Random

from backdrop import crown, reel
from image import Image, Sprites
from paint import box, cylinder, ellipse, fill, line, panel, polygon, prop, sag, tint

FOLIAGE = "GgM"


def overgrown(image: Image, left: int, right: int) -> Image:
    rng = Random(left + right)
    for x in range(left, right):
        height = rng.choice((0, 1, 1, 2, 3, 5))
        image.rect(x, 48 - height, 1, height, "g")
        if height > 2:
            image.rect(x + rng.randrange(2), 47 - height, 1, 2, "G")
    return image


def tree(crowns: tuple[tuple[int, int, int], ...], shades: str, bark: str) -> Image:
    image, rng = prop(), Random(3)
    fill(image, polygon([(18, 48), (22, 43), (22, 24), (27, 24), (27, 42), (31, 48)]), bark[1])
    fill(image, line((19, 47), (22, 43), (22, 30)), bark[0])
    for dx in (0, 1):
        fill(image, line((23 + dx, 36), (14 + dx, 27)), bark[1])
        fill(image, line((25 + dx, 34), (33 + dx, 26)), bark[1])
    for x, y in ((24, 37), (25, 41), (23, 44)):
        image.rect(x, y, 2, 1, bark[2])
    for x, y, radius in crowns:
        crown(image, rng, x, y, radius, shades)
    return overgrown(image, 15, 34)


def fence() -> Image:
    image = prop()
    for corners in (((3, 35), (44, 35)), ((3, 41), (24, 41), (42, 46))):
        fill(image, line(*corners), "d")
        fill(image, ((x, y + 1) for x, y in line(*corners)), "c")
    for x, top in ((5, 30), (22, 29), (38, 32)):
        cylinder(image, x, top + 1, 4, 18, "dccB")
        image.rect(x + 1, top, 2, 1, "P")
        image.put(x + 2, 35, "B")
    fill(image, line((21, 47), (25, 43), (21, 40), (25, 37), (22, 33)), "g")
    for x, y in ((25, 42), (20, 39), (25, 36), (21, 32)):
        image.rect(x, y, 2, 2, "G")
        image.put(x, y, "p")
    return overgrown(image, 2, 46)


def rusted_reel() -> Image:
    image, rng = prop(), Random(5)
    reel(image, 25, 33, 18, 0.5, "BB")
    reel(image, 23, 33, 18, 0.5, "dc")
    for x, y, rx, ry in ((14, 21, 8, 5), (8, 29, 3, 5), (36, 42, 4, 3)):
        tint(image, ((px + rng.randrange(2), py) for px, py in ellipse(x, y, rx, ry)), "dc", "3n")
    crown(image, rng, 10, 46, 6, FOLIAGE)
    return overgrown(image, 3, 46)


def speaker() -> Image:
    """Moss rounds its top, which would otherwise look like a step."""
    image, rng = prop(), Random(2)
    panel(image, 13, 20, 22, 29, "dcB")
    panel(image, 15, 22, 18, 27, "BBc")
    for y, radius in ((40, 7), (28, 3)):
        image.disc(23.5, y, radius + 0.5, "d")
        image.disc(23.5, y, radius - 0.6, "b")
        image.disc(24, y + 0.5, radius - 2, "c")
        image.disc(23.5, y, radius / 3, "d")
    for x, y, radius in ((21, 17, 7), (31, 20, 5), (13, 22, 5), (37, 45, 6)):
        crown(image, rng, x, y, radius, FOLIAGE)
    return overgrown(image, 8, 42)


def pole() -> Image:
    """A telegraph pole, strung with tape."""
    image = prop()
    cylinder(image, 22, 3, 4, 45, "dccB")
    for left, y, width in ((11, 9, 26), (15, 16, 18)):
        image.rect(left, y, width, 1, "d")
        image.rect(left, y + 1, width, 1, "c")
        for x in (left + 1, left + width - 3):
            fill(image, box(x, y - 3, 2, 3), "n")
            image.put(x, y - 3, "3")
    fill(image, sag(12, 11, 22, 19, 3), "M")
    fill(image, line((35, 11), (36, 17), (35, 24), (37, 30), (39, 31), (40, 29)), "M")
    for y in range(24, 44, 5):
        image.rect(20 if y % 2 else 26, y, 2, 1, "M")
    crown(image, Random(1), 19, 45, 6, FOLIAGE)
    return overgrown(image, 12, 34)


def sprites() -> Sprites:
    oak = tree(((24, 13, 11), (35, 21, 9), (13, 22, 9)), FOLIAGE, "dcB")
    birch = tree(((24, 9, 7), (29, 17, 8), (18, 19, 8), (33, 26, 6), (14, 27, 6)), "hGg", "q3M")
    return {"meadow_props": [oak, fence(), rusted_reel(), birch, speaker(), pole()]}
