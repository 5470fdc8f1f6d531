"""Shapes for scenery. A shape is a run of points, which can be filled with a key or have its keys swapped."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from image import Image

Point = tuple[float, float]
Points = Iterator[tuple[int, int]]


def fill(image: Image, points: Iterable[tuple[int, int]], key: str) -> None:
    for x, y in points:
        image.put(x, y, key)


def tint(image: Image, points: Iterable[tuple[int, int]], old: str, new: str) -> None:
    """Swap keys inside a shape, which is how light and shadow fall without alpha."""
    swaps = dict(zip(old, new, strict=True))
    for x, y in set(points):
        key = image.get(x, y)
        image.put(x, y, swaps.get(key, key))


def box(left: int, top: int, width: int, height: int) -> Points:
    return ((x, y) for y in range(top, top + height) for x in range(left, left + width))


def line(*corners: Point) -> Points:
    for (x0, y0), (x1, y1) in pairwise(corners):
        steps = max(1, round(max(abs(x1 - x0), abs(y1 - y0))))
        for step in range(steps + 1):
            yield math.floor(x0 + (x1 - x0) * step / steps + 0.5), math.floor(y0 + (y1 - y0) * step / steps + 0.5)


def sag(left: int, y0: int, right: int, y1: int, depth: float) -> Points:
    """A slack cable."""
    for x in range(left, right + 1):
        along = (x - left) / (right - left)
        yield x, round(y0 + (y1 - y0) * along + depth * 4 * along * (1 - along))


def polygon(corners: Sequence[Point]) -> Points:
    edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    for y in range(math.floor(min(y for _, y in corners)), math.ceil(max(y for _, y in corners)) + 1):
        cuts = sorted(x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 <= y) != (y1 <= y))
        for start, end in zip(cuts[::2], cuts[1::2], strict=True):
            yield from ((x, y) for x in range(math.ceil(start), math.ceil(end)))


def ellipse(cx: float, cy: float, rx: float, ry: float, turn: float = 0) -> Points:
    reach = math.ceil(max(rx, ry)) + 1
    cos, sin = math.cos(turn), math.sin(turn)
    for x, y in box(round(cx) - reach, round(cy) - reach, reach * 2 + 1, reach * 2 + 1):
        if math.hypot(((x - cx) * cos + (y - cy) * sin) / rx, ((y - cy) * cos - (x - cx) * sin) / ry) <= 1:
            yield x, y


def cylinder(image: Image, left: int, top: int, width: int, height: int, shades: str) -> None:
    """An upright tube, with `shades` stretched across it."""
    for dx in range(width):
        image.rect(left + dx, top, 1, height, shades[(2 * dx + 1) * len(shades) // (2 * width)])


def panel(image: Image, left: int, top: int, width: int, height: int, shades: str) -> None:
    """A bevelled slab. `shades` is the upper left edge, the face, then the lower right edge."""
    image.rect(left, top, width, height, shades[2])
    image.rect(left, top, width - 1, height - 1, shades[0])
    image.rect(left + 1, top + 1, width - 2, height - 2, shades[1])


def standing(drawings: Iterable[Image]) -> list[Image]:
    return [Image(16, 16).stamp(drawing, 0, 16 - drawing.height) for drawing in drawings]


def hanging(drawings: Iterable[Image]) -> list[Image]:
    return [Image(16, 16).stamp(drawing) for drawing in drawings]


def prop() -> Image:
    return Image(48, 48)
