"""The caverns' four parallax layers, lit from behind so that the dark ground and the characters stand out."""

import math
from random import Random

from image import Image, Sprites
from landscape import HEIGHT, WIDTH, Waves, bands, layer, ridge, wisp
from paint import box, ellipse, polygon, tint
from relics import boulder, cluster, horn, organ, valve

WATERLINE = 134


def dripstone(image: Image, rng: Random, x: int, root: int, length: int, half: float, shades: str) -> None:
    """Hangs down from `root`, or stands on it if the length is negative. `shades` is the lit side, then the body."""
    wobble = 0.0
    for step in range(abs(length)):
        if step % 5 == 0:
            wobble = rng.uniform(-0.6, 0.6)
        reach = round(half * (1 - step / abs(length)) ** 1.7 + 0.7 + wobble)
        y = root + (step if length > 0 else -step)
        image.rect(x - reach, y, reach * 2 + 1, 1, shades[1])
        if step > 5:
            image.rect(x - reach, y, 1 + reach // 3, 1, shades[0])


def arch(image: Image, rng: Random, cx: int, half: int, crown: int, longest: int, shades: str) -> None:
    """A wall of rock with a ragged opening in it. `shades` is the lit edge, then the body."""

    def roof(x: int) -> int:
        drop = 110 * math.pow(min(1.3, abs(x - cx) / half), 3.2)
        return ridge(x + crown * 3, crown + round(drop), ((7, 3, 0), (16, 2, 1)))

    rock = Image(WIDTH, HEIGHT)
    for x in range(WIDTH):
        rock.rect(x, 0, 1, roof(x) if abs(x - cx) < half * 1.1 else HEIGHT, shades[1])
    for left in range(cx - half * 11 // 10, cx + half * 11 // 10, 9):
        x = left + rng.randrange(6)
        length = round(12 + longest * rng.random() ** 2.5)
        root = min(roof(x - 5), roof(x + 5)) - 4
        dripstone(rock, rng, x, root, length + roof(x) - root - 4, 4 + length / 8, shades)
        dripstone(rock, rng, x, HEIGHT, -round(length * 0.7 + roof(x) - crown + 16), 10, shades)
    image.stamp(rock)


def sky() -> Image:
    rng = Random(5)
    image = bands(rng, "E", ((100, "F"), (170, "E")))
    for x, length in ((150, 84), (172, 52), (238, 96), (256, 60)):
        dripstone(image, rng, x, 176, -length, 8, "EE")
        dripstone(image, rng, x + 1, 60, length // 2, 7, "EE")
    for cx, half, crown, longest, shades in (
        (200, 150, 70, 26, "EE"),
        (194, 236, 36, 34, "DD"),
        (192, 262, 12, 36, "CC"),
        (188, 300, -6, 26, "AA"),
    ):
        arch(image, rng, cx, half, crown, longest, shades)
    for left, wide in ((92, 13), (111, 4), (196, 7), (207, 2)):
        shaft = polygon([(left, 0), (left + wide, 0), (left + 90 + wide * 2.2, 180), (left + 90, 180)])
        # Fewer rows are lit towards the foot, so the shaft fades.
        tint(image, ((x, y) for x, y in shaft if y < 130 or y % (2 if y < 160 else 4) == 0), "ACDE", "CDEF")
    for _ in range(60):
        tint(image, [(rng.randrange(WIDTH), rng.randrange(60))], "AC", "EF")
    return image


def clouds() -> Image:
    image = layer()
    rng = Random(8)
    for x, y, length, rows in ((40, 86, 80, 1), (190, 76, 44, 0), (290, 94, 90, 1), (110, 108, 90, 2)):
        wisp(image, rng, x, y, length, rows, "F")
    for index in range(24):
        x, y = rng.randrange(WIDTH), rng.randrange(20, 120)
        if index % 4 == 0:
            image.disc(x, y, 1, "E")
        image.put(x, y, "T" if index % 4 == 0 else "F")
    return image


def island(image: Image, rng: Random, left: int, right: int) -> None:
    for x in range(left, right, 7):
        swell = math.sin(math.pi * (x - left + 3) / (right - left + 3))
        boulder(image, rng, x, WATERLINE - 1, rng.randrange(7, 11), round(3 + swell * rng.randrange(4, 10)), "DDD")


def far() -> Image:
    image = layer()
    rng = Random(2)
    organ(image, 52, WATERLINE, 7, (30, 46, 62, 80, 68, 52, 38, 22), "EDDC")
    organ(image, 300, WATERLINE, 6, (20, 34, 52, 42, 26), "EDDC")
    horn(image, (168, 138), (160, 104), (196, 98), 21, "EDDC")
    valve(image, 344, WATERLINE, 6, 34, "EDDD", "FE")
    for x, size in ((122, 22), (284, 24)):
        cluster(image, x, WATERLINE - 3, size, "QLLJ")
    for left, right in ((38, 190), (272, 366)):
        island(image, rng, left, right)
    for x in range(WIDTH):
        top = ridge(x, WATERLINE - 3, ((6, 1.2, 0), (17, 0.8, 1)))
        tint(image, box(x, top, 1, WATERLINE - top), ".", "D")
    image.rect(0, WATERLINE, WIDTH, HEIGHT, "E")
    for depth in range(56):
        sway = rng.choice((-1, 0, 0, 1)) * (1 + depth // 16)
        for x in range(WIDTH):
            above = image.get(x + sway, WATERLINE - 1 - depth * 3 // 2)
            if above == ".":
                key = "F" if depth < 9 or (depth < 20 and depth % 2) else "E"
            else:
                key = "D" if depth < 8 or (depth < 30 and depth % 2) else "E"
            image.put(x, WATERLINE + depth, key)
    image.rect(0, WATERLINE, WIDTH, 1, "F")
    for _ in range(10):
        image.rect(rng.randrange(WIDTH), WATERLINE + rng.randrange(4), rng.randrange(4, 18), 1, "T")
    for _ in range(40):
        depth = round(70 * rng.random() ** 1.6)
        tint(image, box(rng.randrange(WIDTH), WATERLINE + depth, rng.randrange(5, 20), 1), "DE", "EF")
    return image


def scree(image: Image, rng: Random, level: int, waves: Waves, shades: str) -> None:
    for x in range(WIDTH):
        image.rect(x, ridge(x, level, waves), 1, HEIGHT, shades[2])
    for x in rng.sample(range(0, WIDTH, 12), WIDTH // 12):
        y = ridge(x, level, waves) + rng.randrange(4)
        boulder(image, rng, x + rng.randrange(5), y, rng.randrange(9, 17), rng.randrange(6, 11), shades)


def near() -> Image:
    image = layer()
    rng = Random(4)
    organ(image, -14, 180, 13, (62, 96, 124, 106, 76, 48), "DCAA")
    horn(image, (300, 186), (312, 128), (250, 116), 32, "DCAA")
    valve(image, 136, 176, 13, 72, "EDCA", "dB")
    scree(image, rng, 171, ((1, 4, 4), (3, 7, 4.4)), "DCC")
    for x, y, size, facing in ((84, 172, 38, 1), (334, 170, 48, -1), (186, 182, 22, 1)):
        tint(image, ellipse(x, y, size * 0.75, size * 0.3), "DC", "ED")
        cluster(image, x, y, size, "QLJI", facing)
        for dx in (-7, 8, 0):
            boulder(image, rng, x + dx, y + 3, 8, 6, "LDC")
    scree(image, rng, 188, ((2, 4, 1), (5, 3, 0)), "DCA")
    scree(image, rng, 206, ((3, 4, 3), (7, 2, 0)), "CAA")
    return image


def sprites() -> Sprites:
    return {"cavern_sky": [sky()], "cavern_clouds": [clouds()], "cavern_far": [far()], "cavern_near": [near()]}
