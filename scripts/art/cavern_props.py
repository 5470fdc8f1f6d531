"""Large cavern scenery that stands behind the hero: soft colours and no outline."""

from random import Random

from image import Image, Sprites
from paint import ellipse, fill, line, prop
from relics import boulder, cluster, horn, organ, valve

METAL = "nNMC"


def bedded(image: Image, left: int, right: int) -> Image:
    rng = Random(left * right)
    for x in rng.sample(range(left, right, 5), len(range(left, right, 5))):
        boulder(image, rng, x, 47, rng.randrange(4, 7), rng.randrange(3, 6), "NMC")
    return image


def crystals(size: int, shades: str, facing: int) -> Image:
    image = prop()
    cluster(image, 24, 46, size, shades, facing)
    return bedded(image, 13, 38)


def pipes() -> Image:
    image = prop()
    organ(image, 6, 48, 7, (20, 32, 44, 36, 25), METAL)
    return bedded(image, 7, 44)


def gramophone() -> Image:
    image = prop()
    horn(image, (13, 48), (4, 26), (32, 19), 15, "dcBb")
    return bedded(image, 8, 26)


def valves() -> Image:
    image = prop()
    valve(image, 18, 48, 8, 38, "nMDC", "Pc")
    valve(image, 35, 48, 5, 24, "nMDC", "Pc")
    return bedded(image, 8, 44)


def toadstools() -> Image:
    image = prop()
    for foot, x, y, radius in ((22, 19, 17, 14), (30, 36, 31, 9), (14, 9, 38, 6)):
        thick = 1 + radius // 4
        for dx in range(thick):
            stem = line((foot + dx - 1, 47), (foot + dx - 1, (y + 47) / 2 + 2), (x + dx - 1, y))
            fill(image, stem, "n" if dx == 0 else "M" if dx == thick - 1 else "N")
        for px, py in ellipse(x, y, radius - 0.5, radius / 5 + 0.5):
            if image.get(px, py) == "." or py <= y + 1:
                image.put(px, py, "u" if px % 2 and py == y + 1 else "F")
        lit = set(ellipse(x - 2, y - 3, radius * 0.85, radius * 0.6))
        for px, py in ellipse(x, y, radius + 0.4, radius * 0.72):
            if py <= y:
                image.put(px, py, "s" if (px, py) in lit and py < y else "2")
        for across, down, size in ((-0.45, -0.35, 0.16), (0.1, -0.52, 0.12), (0.5, -0.25, 0.12)):
            fill(image, ellipse(x + across * radius, y + down * radius, size * radius + 0.3, size * radius * 0.7), "p")
    return bedded(image, 13, 36)


def sprites() -> Sprites:
    rose, blue = crystals(40, "xz21", 1), crystals(34, "3QLJ", -1)
    return {"cavern_props": [rose, pipes(), gramophone(), blue, valves(), toadstools()]}
