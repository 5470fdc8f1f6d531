"""A picture made of palette keys, and the few operations the drawings share."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from palette import CLEAR, COLOURS

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Image:
    def __init__(self, width: int, height: int, *, wraps: bool = False) -> None:
        self.width = width
        self.height = height
        # Backdrops wrap, so whatever is drawn across one side tiles by construction.
        self.wraps = wraps
        self.rows = [[CLEAR] * width for _ in range(height)]

    def get(self, x: int, y: int) -> str:
        x = x % self.width if self.wraps else x
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: int, y: int, key: str) -> None:
        x = x % self.width if self.wraps else x
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = key

    def pixels(self) -> Iterator[tuple[int, int, str]]:
        """Yield the opaque pixels."""
        for y, row in enumerate(self.rows):
            yield from ((x, y, key) for x, key in enumerate(row) if key != CLEAR)

    def stamp(self, other: Image, left: int = 0, top: int = 0) -> Image:
        for x, y, key in other.pixels():
            self.put(left + x, top + y, key)
        return self

    def rect(self, left: int, top: int, width: int, height: int, key: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, key)

    def disc(self, cx: float, cy: float, radius: float, key: str) -> None:
        for x, y in disc_points(cx, cy, radius):
            self.put(x, y, key)

    def recoloured(self, old: str, new: str) -> Image:
        swaps = dict(zip(old, new, strict=True))
        result = Image(self.width, self.height)
        result.rows = [[swaps.get(key, key) for key in row] for row in self.rows]
        return result

    def mirrored(self) -> Image:
        result = Image(self.width, self.height)
        result.rows = [row[::-1] for row in self.rows]
        return result

    def enlarged(self, factor: int) -> Image:
        result = Image(self.width * factor, self.height * factor)
        for x, y, key in self.pixels():
            result.rect(x * factor, y * factor, factor, factor, key)
        return result

    def outlined(self, key: str = "k") -> Image:
        """Return a copy one pixel larger on every side. Diagonals stay open, which rounds the corners."""
        result = Image(self.width + 2, self.height + 2)
        for x, y, _ in self.pixels():
            for dx, dy in SIDES:
                result.put(x + 1 + dx, y + 1 + dy, key)
        return result.stamp(self, 1, 1)

    def centred(self, width: int, height: int) -> Image:
        return Image(width, height).stamp(self, (width - self.width) // 2, (height - self.height) // 2)


Sprites = dict[str, list[Image]]


def disc_points(cx: float, cy: float, radius: float) -> Iterator[tuple[int, int]]:
    for y in range(math.floor(cy - radius), math.ceil(cy + radius) + 1):
        for x in range(math.floor(cx - radius), math.ceil(cx + radius) + 1):
            if (x - cx) ** 2 + (y - cy) ** 2 <= radius**2:
                yield x, y


def grids(text: str) -> list[Image]:
    """Read ASCII drawings that stand side by side, with spaces between them."""
    lines = [line.split() for line in text.strip().splitlines()]
    images = []
    for rows in zip(*lines, strict=True):
        for row in rows:
            if len(row) != len(rows[0]) or not set(row) <= {CLEAR, *COLOURS}:
                raise ValueError(f"row {row!r} is not {len(rows[0])} palette keys")
        image = Image(len(rows[0]), len(rows))
        image.rows = [list(row) for row in rows]
        images.append(image)
    return images


def grid(text: str) -> Image:
    (image,) = grids(text)
    return image


def strip(frames: Sequence[Image]) -> Image:
    width, height = frames[0].width, frames[0].height
    result = Image(width * len(frames), height)
    for index, frame in enumerate(frames):
        if (frame.width, frame.height) != (width, height):
            raise ValueError(f"frame {index} is {frame.width}x{frame.height}, not {width}x{height}")
        result.stamp(frame, index * width)
    return result
