"""The meadow's four parallax layers, lit by a low sun."""

import math
from random import Random

from image import Image, Sprites, disc_points

WIDTH, HEIGHT = 384, 216


def layer() -> Image:
    return Image(WIDTH, HEIGHT, wraps=True)


def ridge(x: int, level: float, waves: tuple[tuple[int, float, float], ...]) -> int:
    """Waves are (cycles, height, phase). Whole cycles make the line tile."""
    return round(
        level + sum(height * math.sin(math.tau * cycles * x / WIDTH + phase) for cycles, height, phase in waves)
    )


def sky() -> Image:
    image = layer()
    rng = Random(3)
    image.rect(0, 0, WIDTH, HEIGHT, "s")
    above = "s"
    for top, key in ((26, "m"), (56, "p"), (86, "P"), (122, "q")):
        image.rect(0, top, WIDTH, HEIGHT - top, key)
        # Streaks blend the bands without the shimmer that a dither has when it scrolls.
        for offset, length in ((2, 44), (4, 22), (7, 9)):
            for y, streak in ((top - offset, key), (top + offset - 1, above)):
                for left in range(0, WIDTH, 64):
                    image.rect(left + rng.randrange(48), y, length + rng.randrange(-4, 9), 1, streak)
        above = key
    image.disc(92, 98, 23.5, "q")
    image.disc(92, 98, 17.5, "w")
    for left, y, length in ((60, 104, 40), (88, 109, 38), (68, 112, 44)):
        image.rect(left, y, length, 1, "q")
    return image


def cloud(image: Image, left: int, base: int, radii: tuple[int, ...]) -> None:
    puffs = []
    x = float(left)
    for radius in radii:
        x += radius * 0.65
        puffs.append((x, base - radius * 0.45, radius))
        x += radius * 0.65
    span = round(x) - left
    for cx, cy, radius in sorted(puffs, key=lambda puff: -puff[2]):
        for px, py in disc_points(cx, cy, radius + 0.4):
            if py <= base:
                lit = math.hypot(px - cx - 2, py - cy - 2) > radius + 0.4
                shaded = math.hypot(px - cx + radius * 0.3, py - cy + radius * 0.55) > radius * 0.95
                image.put(px, py, "w" if lit and py < base - 2 else "P" if shaded else "q")
    image.rect(left - 7, base, span + 16, 1, "P")
    image.rect(left - 2, base + 1, span + 2, 1, "P")
    image.rect(left + span // 2, base + 3, span // 2 + 12, 1, "P")


def clouds() -> Image:
    image = layer()
    cloud(image, 14, 50, (4, 7, 12, 9, 6, 4))
    cloud(image, 140, 28, (3, 6, 4, 3))
    cloud(image, 196, 70, (4, 6, 10, 15, 9, 11, 6, 4))
    cloud(image, 322, 38, (3, 5, 8, 5))
    return image


def reel(image: Image, cx: int, cy: int, radius: int, turn: float, shades: str) -> None:
    """A giant tape reel with three windows. `shades` is the lit edge, then the body."""
    for x, y in disc_points(cx, cy, radius + 0.4):
        reach = math.hypot(x - cx, y - cy) / radius
        angle = (math.atan2(y - cy, x - cx) + turn) % (math.tau / 3)
        if reach < 0.09 or (0.36 < reach < 0.78 and angle < 1.15):
            continue
        rim = math.hypot(x - cx - 1, y - cy - 1) > radius + 0.4
        groove = abs(reach - 0.89) * radius < 0.5 or abs(reach - 0.23) * radius < 0.5
        image.put(x, y, shades[0] if rim or groove else shades[1])


def mast(image: Image, x: int, base: int, height: int, key: str) -> None:
    for step in range(height):
        half = step * 6 // height
        y = base - height + step
        brace = round(half * (abs(step % 8 - 4) / 2 - 1))
        for dx in (-half, half, brace, -brace):
            image.put(x + dx, y, key)
    image.rect(x, base - height - 7, 1, 7, key)
    image.rect(x - 3, base - height + 4, 7, 1, key)
    image.disc(x, base - height - 8, 1, "w")


def hills(image: Image, level: int, waves: tuple[tuple[int, float, float], ...], shades: str) -> None:
    for x in range(WIDTH):
        top = ridge(x, level, waves)
        image.rect(x, top, 1, HEIGHT - top, shades[1])
        # Slopes that face the sun catch a band of light, in ragged terraces.
        rise = ridge(x - 6, level, waves) - ridge(x + 6, level, waves)
        for depth in range(max(1, rise * 2)):
            if depth < max(1, rise) or (top + depth) % 3 == 0:
                image.put(x, top + depth, shades[0])


def far() -> Image:
    image = layer()
    mast(image, 168, 128, 44, "x")
    reel(image, 28, 124, 17, 0.4, "px")
    hills(image, 126, ((2, 8, 0.2), (5, 4, 1), (11, 1.2, 0)), "px")
    reel(image, 290, 126, 33, 1.1, "xz")
    hills(image, 146, ((2, 6, 2.2), (3, 5, 0.5), (7, 2, 2)), "xz")
    return image


def crown(image: Image, rng: Random, cx: int, cy: int, radius: int, shades: str) -> None:
    """A mass of leaves built from small clumps. `shades` is the lit side, then the shadow."""
    image.disc(cx, cy, radius - 1, shades[1])
    for y in range(cy + radius, cy - radius, -3):
        for x in range(cx - radius, cx + radius, 4):
            px, py = x + rng.randrange(3), y + rng.randrange(2)
            if math.hypot(px - cx, py - cy) < radius - 1:
                lit = math.hypot(px - cx + radius * 0.45, py - cy + radius * 0.6) < radius * 0.75
                image.disc(px, py, rng.choice((1.5, 2.3, 2.3)), shades[0] if lit else shades[1])


def tree(image: Image, rng: Random, x: int, top: int, size: int) -> None:
    image.rect(x - 1, top + size, 4, HEIGHT, "M")
    for step in range(size):
        image.rect(x - step * 2 // 3, top + size * 3 - step, 2, 1, "M")
        image.rect(x + step * 2 // 3, top + size * 3 - 3 - step, 2, 1, "M")
    for dx, dy, scale in ((0, 1, 1), (0.9, 1.6, 0.75), (-0.9, 1.7, 0.75), (0.05, 1.9, 0.6)):
        crown(image, rng, x + round(dx * size), top + round(dy * size), round(scale * size), "nN")


def near() -> Image:
    image = layer()
    rng = Random(11)
    for x in range(0, WIDTH, 16):
        crown(image, rng, x, ridge(x, 168, ((3, 4, 1), (7, 3, 0))), rng.randrange(10, 14), "nn")
    image.rect(0, 172, WIDTH, HEIGHT, "n")
    for x, top, size in ((44, 122, 15), (78, 140, 10), (196, 134, 12), (338, 128, 13)):
        tree(image, rng, x, top, size)
    for x in range(0, WIDTH, 16):
        crown(image, rng, x, ridge(x, 180, ((4, 4, 2), (9, 3, 0))), rng.randrange(10, 14), "NN")
    image.rect(0, 184, WIDTH, HEIGHT, "N")
    for x in range(0, WIDTH, 24):
        crown(image, rng, x, 200 + rng.randrange(-3, 4), 15, "MM")
    image.rect(0, 204, WIDTH, HEIGHT, "M")
    return image


def sprites() -> Sprites:
    return {"meadow_sky": [sky()], "meadow_clouds": [clouds()], "meadow_far": [far()], "meadow_near": [near()]}
