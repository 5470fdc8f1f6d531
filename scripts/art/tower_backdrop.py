"""The tower's four parallax layers, lit by the moon from the right and by the city from below."""

import math
from random import Random

from aerials import beacon, dish, pylon, railing, yagi
from image import Image, Sprites, disc_points
from landscape import HEIGHT, WIDTH, Waves, bands, layer, ridge, wisp
from paint import box, ellipse, fill, line, sag, tint

HORIZON = 142


def moon(image: Image, cx: int, cy: int, radius: int) -> None:
    tint(image, disc_points(cx, cy, radius + 20.5), "H", "I")
    tint(image, disc_points(cx, cy, radius + 11.5), "I", "J")
    tint(image, disc_points(cx, cy, radius + 4.5), "J", "L")
    face = set(disc_points(cx, cy, radius + 0.4))
    fill(image, face, "3")
    fill(image, face - set(disc_points(cx + 6, cy - 4, radius + 1)), "s")
    fill(image, face - set(disc_points(cx - 1, cy + 1, radius + 0.4)), "q")
    for dx, dy, rx, ry in (
        (-9, -14, 9, 6),
        (-16, -5, 7, 8),
        (2, -17, 5, 4),
        (11, -5, 7, 5),
        (16, 2, 4, 5),
        (-8, 6, 5, 3),
    ):
        tint(image, ellipse(cx + dx, cy + dy, rx + 0.3, ry + 0.3, 0.3), "3", "s")
    for dx, dy, size in ((6, 17, 4), (-12, 18, 2), (20, 14, 2), (-12, -10, 3), (16, -18, 2), (0, -3, 1)):
        image.disc(cx + dx, cy + dy, size + 0.4, "Q")
        image.disc(cx + dx - 1, cy + dy + 1, size - 0.4, "s")


def sky() -> Image:
    rng = Random(9)
    image = bands(rng, "H", ((46, "I"), (92, "J"), (128, "L")))
    for index in range(90):
        x, y = rng.randrange(WIDTH), round(112 * rng.random() ** 1.3)
        if index % 14 == 0:
            fill(image, disc_points(x, y, 1), "L")
        image.put(x, y, "3" if index % 7 == 0 else rng.choice("LLQ"))
    moon(image, 276, 68, 33)
    return image


def billows(image: Image, rng: Random, puffs: list[tuple[int, int, int]], shades: str) -> None:
    """Each puff is (x, y, radius), ringed with smaller ones. `shades` is the lit rim, the lit side, then the body."""
    for cx, cy, radius in puffs:
        mass = set(ellipse(cx, cy, radius * 1.5, radius * 0.85))
        for step in range(9):
            turn = (step + rng.random() * 0.6) * math.tau / 9
            x, y = cx + math.cos(turn) * radius * 1.25, cy + math.sin(turn) * radius * 0.62
            size = radius * rng.uniform(0.3, 0.5) + 1
            mass.update(ellipse(round(x), round(y), size * 1.25, size))
        depth = 2 + radius // 4
        for px, py in mass:
            rim = (px, py - 1) not in mass and px > cx - radius
            lit = (px + depth // 2, py - depth) not in mass and py < cy
            image.put(px, py, shades[0 if rim else 1 if lit else 2])


def storm(image: Image, rng: Random, left: int, base: int, radii: tuple[int, ...]) -> None:
    bank = layer()
    puffs = []
    x = left
    for radius in radii:
        puffs.append((x + radius, base - radius * 2 // 3, radius))
        x += radius * 3 // 2
    billows(bank, rng, sorted(puffs, key=lambda puff: -puff[2]), "QLJ")
    billows(bank, rng, [(cx + 5, base - 1, max(4, radius * 2 // 3)) for cx, _, radius in puffs], "LJI")
    bank.rect(0, base + 1, WIDTH, HEIGHT, ".")
    wisp(bank, rng, (left + x) // 2 + 4, base + 1, x - left + 44, 2, "I")
    image.stamp(bank)


def clouds() -> Image:
    image = layer()
    rng = Random(6)
    storm(image, rng, 4, 60, (6, 11, 19, 14, 9, 6))
    storm(image, rng, 150, 30, (5, 9, 13, 8, 5))
    storm(image, rng, 268, 100, (5, 8, 12, 9, 5))
    for x, y, length in ((170, 78, 60), (330, 24, 70)):
        wisp(image, rng, x, y, length, 1, "J")
    return image


def skyline(image: Image, rng: Random, base: int, size: int, shades: str, lights: str) -> None:
    """A row of blocks, tallest in two districts. `shades` is the moonlit side, then the wall."""
    image.rect(0, base, WIDTH, HEIGHT, shades[1])
    x = 0
    while x < WIDTH:
        width = rng.randrange(size, size * 2)
        height = round(size * (0.5 + rng.random() * ridge(x, 24, ((2, 18, base / 30),)) / 10))
        top = base - height
        image.rect(x, top, width, height, shades[1])
        image.rect(x + width - 1, top, 1, height, shades[0])
        if height > size * 2.4:
            image.rect(x + 1, top - 2, width - 2, 2, shades[1])
            image.rect(x + width // 2, top - 6, 1, 4, shades[1])
        for y in range(top + 2, base + 4, 3 if size > 4 else 2):
            if rng.random() < 0.45:
                key = rng.choice(lights)
                fill(image, ((wx, y) for wx in range(x + 1, x + width - 2, 2) if rng.random() < 0.7), key)
        x += width + rng.choice((0, 0, 1, 2))


def far() -> Image:
    image = layer()
    rng = Random(12)
    for x, height in ((118, 46), (338, 30)):
        pylon(image, x, HORIZON - height, HORIZON, (0, 4), 1, "II")
        beacon(image, x, HORIZON - height - 1, 0)
    skyline(image, rng, HORIZON, 3, "JJ", "LQ")
    skyline(image, rng, HORIZON + 11, 4, "JI", "LLd")
    skyline(image, rng, HORIZON + 27, 6, "JI", "Lcd")
    skyline(image, rng, HORIZON + 48, 8, "IH", "JJcd")
    skyline(image, rng, HORIZON + 72, 9, "IH", "JJc")
    return image


def cloud_sea(image: Image, rng: Random, level: int, waves: Waves, shades: str) -> None:
    for x in range(WIDTH):
        image.rect(x, ridge(x, level, waves), 1, HEIGHT, shades[2])
    spots = rng.sample(range(0, WIDTH, 24), WIDTH // 24)
    billows(image, rng, [(x, ridge(x, level, waves), rng.randrange(8, 14)) for x in spots], shades)


def near() -> Image:
    image = layer()
    rng = Random(7)
    cloud_sea(image, rng, 188, ((2, 7, 0.6), (5, 3, 0)), "QLJ")
    for cable in ((60, 100, 214, 124, 24), (60, 106, 214, 128, 32), (214, 124, 444, 100, 34)):
        fill(image, sag(*cable), "H")
    pylon(image, 60, 62, HEIGHT, (5, 20), 3, "JH")
    image.rect(59, 34, 2, 28, "H")
    yagi(image, 60, 46, 19, "HH")
    railing(image, 48, 62, 25, "JH")
    railing(image, 39, 132, 43, "JH")
    dish(image, 78, 90, 13, -0.35, "LJIH")
    dish(image, 44, 108, 8, 3.4, "IIHH")
    pylon(image, 214, 116, HEIGHT, (3, 12), 2, "JH")
    image.rect(214, 98, 1, 18, "H")
    railing(image, 205, 122, 19, "JH")
    pylon(image, 322, 158, HEIGHT, (6, 12), 2, "JH")
    fill(image, line((316, 158), (326, 142), (328, 158)), "H")
    fill(image, box(320, 144, 7, 14), "H")
    dish(image, 317, 134, 21, 3.95, "LJIH")
    for x, y in ((60, 32), (214, 96), (39, 122), (81, 122)):
        beacon(image, x, y, 2 if y < 100 else 1)
    cloud_sea(image, rng, 208, ((3, 4, 2), (7, 2, 1)), "LJI")
    return image


def sprites() -> Sprites:
    return {"tower_sky": [sky()], "tower_clouds": [clouds()], "tower_far": [far()], "tower_near": [near()]}
