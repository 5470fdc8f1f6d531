"""What is bolted to the tower, at any size. Every `shades` runs from light to dark."""

import math

from image import Image
from paint import ellipse, fill, line


def beacon(image: Image, x: int, y: int, size: int) -> None:
    image.disc(x, y, size + 0.4, "r" if size > 1 else "R")
    image.disc(x, y, size - 0.6, "R")
    image.put(x, y, "e")


def pylon(image: Image, x: int, top: int, base: int, halves: tuple[int, int], leg: int, shades: str) -> None:
    """A lattice mast. `halves` is half its width at the top and at the base, and `leg` is a leg's thickness."""

    def half(y: int) -> int:
        return round(halves[0] + (halves[1] - halves[0]) * (y - top) / (base - top))

    y = top
    while y < base:
        below = min(base, y + max(5, half(y) * 2))
        for side in (-1, 1):
            for dy in range(max(1, leg - 1)):
                fill(image, line((x + side * half(y), y + dy), (x - side * half(below), below + dy)), shades[1])
        image.rect(x - half(y), y, half(y) * 2 + 1, max(1, leg - 1), shades[1])
        if leg > 1:
            image.rect(x - half(y), y - 1, half(y) * 2 + 1, 1, shades[0])
        y = below
    for y in range(top, base):
        for edge in (x - half(y), x + half(y)):
            image.rect(edge - leg // 2, y, leg, 1, shades[1])
            if leg > 1 or edge > x:
                image.put(edge - leg // 2 + leg - 1, y, shades[0])


def dish(image: Image, x: float, y: float, radius: float, aim: float, shades: str) -> None:
    """A parabolic dish that points along `aim`, in radians clockwise from the right. It takes four shades."""
    dx, dy = math.cos(aim), math.sin(aim)
    fill(image, ellipse(x - dx * radius * 0.55, y - dy * radius * 0.55, radius * 0.3, radius * 0.25, aim), shades[3])
    fill(image, ellipse(x - dx * radius * 0.16, y - dy * radius * 0.16, radius * 0.52, radius * 0.92, aim), shades[3])
    fill(image, ellipse(x, y, radius * 0.48, radius, aim), shades[0])
    lit = set(ellipse(x + dx * radius * 0.16, y + dy * radius * 0.16 + radius * 0.2, radius * 0.44, radius * 0.85, aim))
    for px, py in ellipse(x, y, radius * 0.48 - 1, radius - 1, aim):
        image.put(px, py, shades[1] if (px, py) in lit else shades[2])
    feed = x + dx * radius * 0.9, y + dy * radius * 0.9
    for side in (-0.8, 0.8):
        fill(image, line((x - dy * radius * side, y + dx * radius * side), feed), shades[1])
    fill(image, line((x - dx * radius * 0.1, y - dy * radius * 0.1), feed), shades[0])
    image.disc(round(feed[0]), round(feed[1]), 1.2, shades[0])


def yagi(image: Image, x: int, y: int, length: int, shades: str) -> None:
    """A television aerial, with its boom centred on the point."""
    left = x - length // 2
    image.rect(left, y, length, 1, shades[1])
    for dx in range(1, length, 4):
        reach = 5 - dx * 4 // length
        fill(image, line((left + dx - 1, y + reach), (left + dx + 1, y - reach)), shades[0])


def railing(image: Image, left: int, floor: int, width: int, shades: str) -> None:
    for x in range(left, left + width, 6):
        image.rect(x, floor - 7, 1, 7, shades[1])
    image.rect(left, floor - 7, width, 1, shades[0])
    image.rect(left, floor - 4, width, 1, shades[1])
    image.rect(left - 1, floor, width + 2, 1, shades[0])
    image.rect(left - 1, floor + 1, width + 2, 3, shades[1])
