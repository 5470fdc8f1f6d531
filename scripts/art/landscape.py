"""What the parallax layers of every theme share."""

import math
from random import Random

from image import Image

WIDTH, HEIGHT = 384, 216

Waves = tuple[tuple[int, float, float], ...]


def layer() -> Image:
    return Image(WIDTH, HEIGHT, wraps=True)


def ridge(x: int, level: float, waves: Waves) -> int:
    """Waves are (cycles, height, phase). Whole cycles make the line tile."""
    return round(
        level + sum(height * math.sin(math.tau * cycles * x / WIDTH + phase) for cycles, height, phase in waves)
    )


def bands(rng: Random, above: str, steps: tuple[tuple[int, str], ...]) -> Image:
    """An opaque gradient that starts as `above`. Steps are (top, key)."""
    image = layer()
    image.rect(0, 0, WIDTH, HEIGHT, above)
    for top, key in steps:
        image.rect(0, top, WIDTH, HEIGHT - top, key)
        # Streaks blend the bands without the shimmer that a dither has when it scrolls.
        for offset, length in ((2, 44), (4, 22), (7, 9)):
            for y, streak in ((top - offset, key), (top + offset - 1, above)):
                for left in range(0, WIDTH, 64):
                    image.rect(left + rng.randrange(48), y, length + rng.randrange(-4, 9), 1, streak)
        above = key
    return image


def wisp(image: Image, rng: Random, cx: int, cy: int, length: int, rows: int, key: str) -> None:
    """A ragged lens of vapour."""
    for row in range(-rows, rows + 1):
        half = round(length / 2 * (1 - abs(row) / (rows + 1)) ** 0.8)
        image.rect(cx - half + row * 4 + rng.randrange(-6, 7), cy + row, half * 2, 1, key)
    image.rect(cx + rng.randrange(length // 3), cy + rows + 2, length // 3, 1, key)
