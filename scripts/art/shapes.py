"""Ways to build and assemble the parts of a character or an object."""

import math
from itertools import pairwise

from image import Image

Part = tuple[Image, int, int]


def layers(width: int, height: int, *parts: Part) -> Image:
    """Parts are (image, left, top), from back to front."""
    result = Image(width, height)
    for part in parts:
        result.stamp(*part)
    return result


def flipped(image: Image) -> Image:
    result = Image(image.width, image.height)
    result.rows = [row[:] for row in reversed(image.rows)]
    return result


def turned(image: Image) -> Image:
    """A quarter turn anticlockwise."""
    result = Image(image.height, image.width)
    for x, y, key in image.pixels():
        result.put(y, image.width - 1 - x, key)
    return result


def paired(image: Image, gap: int = 0) -> Image:
    """The image, and its mirror image to the right."""
    return layers(image.width * 2 + gap, image.height, (image, 0, 0), (image.mirrored(), image.width + gap, 0))


def leaning(image: Image, rise: int) -> Image:
    """Shift the image right by one pixel for every `rise` rows above its bottom."""
    result = Image(image.width + (image.height - 1) // rise, image.height)
    for x, y, key in image.pixels():
        result.put(x + (image.height - 1 - y) // rise, y, key)
    return result


def glinting(image: Image, diagonal: int, old: str, new: str) -> Image:
    """A band of light, which swaps the `old` colours for the `new` where it has reached."""
    result, lit = Image(image.width, image.height).stamp(image), image.recoloured(old, new)
    for x, y, key in lit.pixels():
        if 0 <= x + y - diagonal < 3:
            result.put(x, y, key)
    return result


def stroke(image: Image, key: str, *points: tuple[float, float]) -> Image:
    for (ax, ay), (bx, by) in pairwise(points):
        steps = max(1, round(max(abs(bx - ax), abs(by - ay))))
        for step in range(steps + 1):
            image.put(round(ax + (bx - ax) * step / steps), round(ay + (by - ay) * step / steps), key)
    return image


def polar(width: int, height: int) -> list[tuple[int, int, float, float]]:
    """Every pixel, with its distance and its clockwise angle about the middle."""
    cx, cy = (width - 1) / 2, (height - 1) / 2
    return [(x, y, math.hypot(x - cx, y - cy), math.atan2(y - cy, x - cx)) for y in range(height) for x in range(width)]


def slab(width: int, height: int, ramp: str, top: float = 1, bottom: float = 1) -> Image:
    """A rounded panel lit from the top left. `ramp` is light, face, shade and edge; `top` and `bottom` are radii."""

    def inside(x: int, y: int) -> bool:
        across = min(x, width - 1 - x) + 0.5
        return (0 <= x < width and 0 <= y < height) and all(
            math.hypot(max(0, radius - across), max(0, radius - down)) <= radius
            for radius, down in ((top, y + 0.5), (bottom, height - y - 0.5))
        )

    image = Image(width, height)
    for y in range(height):
        for x in range(width):
            if not inside(x, y):
                continue
            if not inside(x, y + 1) or not inside(x + 1, y) and x > y / 2 and (inside(x, y - 1) or y > top / 3):
                image.put(x, y, ramp[3])
            elif not inside(x, y - 1) or not inside(x - 1, y):
                image.put(x, y, ramp[0])
            else:
                image.put(x, y, ramp[1 if inside(x + 2, y) and inside(x, y + 2) else 2])
    return image
