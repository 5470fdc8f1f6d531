"""What stands in the caverns, at any size. Every `shades` is four keys, from light to dark."""

import math
from random import Random

from image import Image
from paint import Point, box, cylinder, ellipse, fill, line, polygon, tint


def crystal(image: Image, x: float, y: float, lean: float, length: float, half: float, shades: str) -> None:
    cos, sin = math.cos(lean), math.sin(lean)

    def at(across: float, along: float) -> Point:
        return x + across * half * cos + along * sin, y + across * half * sin - along * cos

    shoulder, tip = length - half * 1.3, at(0, length)
    fill(image, polygon([at(-0.7, -3), at(-1, shoulder), tip, at(1, shoulder), at(0.7, -3)]), shades[2])
    fill(image, polygon([at(-0.7, -3), at(-1, shoulder), tip, at(0.3, shoulder - 1), at(0.2, -3)]), shades[1])
    fill(image, polygon([at(-1, shoulder), tip, at(0.3, shoulder - 1)]), shades[0])
    if half > 2.5:
        fill(image, line(at(0.2, shoulder - 1), at(0.15, length * 0.35)), shades[0])
        fill(image, line(at(0.95, shoulder - 1), at(0.7, 0)), shades[3])


def cluster(image: Image, x: int, y: int, size: float, shades: str, facing: int = 1) -> None:
    for dx, lean, length in (
        (-0.14, -0.42, 0.7),
        (0.16, 0.5, 0.64),
        (0, 0.08, 1),
        (-0.22, -0.9, 0.4),
        (0.15, 0.95, 0.4),
    ):
        half = max(1.6, size * (0.05 + length * 0.09))
        crystal(image, x + dx * size * facing, y, lean * facing, length * size, half, shades)


def pipe(image: Image, left: int, top: int, width: int, base: int, mouth: int, shades: str) -> None:
    """An organ pipe turning to stone."""
    light, body, shade, dark = tuple(shades)
    across = body + light + body * 2 + shade * 2
    cylinder(image, left, top, width, base - top, across)
    cx = left + (width - 1) / 2
    fill(image, ellipse(cx, top, width / 2, max(1.2, width / 5)), light)
    fill(image, ellipse(cx, top, width / 2 - 1.2, max(0.6, width / 5 - 1)), dark)
    for y in range(top + 5 + width // 2, base, 23 + width):
        if not mouth - width - 2 < y < mouth + width:
            tint(image, box(left, y, width, 1), light + body + shade, body + shade + dark)
    half = width * 0.3
    fill(image, polygon([(cx - half, mouth), (cx, mouth - width), (cx + half + 0.5, mouth)]), light)
    image.rect(math.ceil(cx - half), mouth, round(half * 2), 2 + width // 8, dark)


def organ(image: Image, left: int, base: int, width: int, heights: tuple[int, ...], shades: str) -> None:
    for index, height in sorted(enumerate(heights), key=lambda rank: -rank[1]):
        pipe(image, left + index * width, base - height, width, base, base - round(height * 0.42), shades)


def horn(image: Image, root: Point, bend: Point, mouth: Point, radius: float, shades: str) -> None:
    """A gramophone horn, built from rings along a curve."""
    light, body, shade, dark = tuple(shades)
    turn = 0.0
    for step in range(121):
        t = step / 120
        x, y = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c for a, b, c in zip(root, bend, mouth, strict=True))
        dx, dy = ((1 - t) * (b - a) + t * (c - b) for a, b, c in zip(root, bend, mouth, strict=True))
        turn = math.atan2(dy, dx)
        reach = radius * (0.13 + 0.17 * t + 0.7 * t**5)
        for px, py in ellipse(x, y, reach * 0.45, reach, turn):
            across = ((py - y) * math.cos(turn) - (px - x) * math.sin(turn)) / reach * (1 if mouth[0] > root[0] else -1)
            key = light if -0.85 < across < -0.55 else body if across < 0.35 else shade
            image.put(px, py, shade if step in (30, 31, 62, 63) else key)
    x, y = mouth
    rim = max(1.2, radius / 14)
    fill(image, ellipse(x, y, radius * 0.52, radius + 0.5, turn), light)
    bell = list(ellipse(x, y, radius * 0.52 - rim, radius + 0.5 - rim, turn))
    throat = x - math.cos(turn) * radius * 0.2, y - math.sin(turn) * radius * 0.2
    for px, py in bell:
        along = ((px - throat[0]) * math.cos(turn) + (py - throat[1]) * math.sin(turn)) / 0.52
        across = (py - throat[1]) * math.cos(turn) - (px - throat[0]) * math.sin(turn)
        depth = math.hypot(along, across) / radius
        petal = math.floor(math.atan2(across, along) / math.tau * 14) % 2
        image.put(px, py, dark if depth < 0.24 + petal * 0.08 else shade if depth < 0.55 + petal * 0.5 else body)


def valve(image: Image, cx: int, base: int, half: int, height: int, shades: str, glow: str) -> None:
    """A vacuum tube. `glow` is the filament, then the light around it."""
    light, body, shade, dark = tuple(shades)
    top, socket = base - height, base - height // 4
    for inset, key in ((0, light), (1, shade)):
        image.disc(cx, top + half, half - inset + 0.4, key)
        image.rect(cx - half + inset, top + half, (half - inset) * 2 + 1, socket - top - half, key)
    image.rect(cx - 1, top - 2, 3, 2, light)
    plate, head = half // 2 + 1, top + half
    for dx in (-plate + 1, 0, plate - 1):
        image.rect(cx + dx, head - half // 3, 1, socket - head + half // 3, body)
    tall = (socket - head) * 3 // 4
    image.rect(cx - plate, head, plate * 2 + 1, tall, dark)
    for y in (head - 1, head + tall):
        image.rect(cx - plate - 1, y, plate * 2 + 3, 1, body)
    for y in range(head + 2, head + tall - 1):
        coil = round((min(plate, 5) - 2.5) * (abs((y - head) % 6 - 3) / 1.5 - 1))
        image.rect(cx + coil - 1, y, 3, 1, glow[1])
        image.put(cx + coil, y, glow[0])
    image.rect(cx - half + 2, head - 1, 1, tall // 2, light)
    fill(image, line((cx - half * 0.65, head - half * 0.4), (cx - half * 0.35, head - half * 0.7)), light)
    cylinder(image, cx - half - 1, socket, half * 2 + 3, base - socket, body + light + body * 3 + shade * 2)
    image.rect(cx - half - 1, socket + 2, half * 2 + 3, 1, dark)


def boulder(image: Image, rng: Random, cx: int, cy: int, rx: int, ry: int, shades: str) -> None:
    turns = [(corner + rng.uniform(-0.3, 0.3)) * math.tau / 7 for corner in range(7)]
    corners = [(cx + math.cos(turn) * rx, cy + math.sin(turn) * ry) for turn in turns]
    whole = set(polygon(corners))
    lit = set(polygon([(x - rx * 0.3, y - ry * 0.6) for x, y in corners]))
    for x, y in whole:
        edge = (x, y - 1) not in whole
        image.put(x, y, shades[0 if edge and (x, y) in lit else 1 if (x, y) in lit else 2])
