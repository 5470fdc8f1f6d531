"""The meadow's four parallax layers, lit by a low sun."""

import math
from random import Random

from image import Image, Sprites, disc_points, grid, grids
from landscape import HEIGHT, WIDTH, Waves, bands, layer, ridge

LEAVES = grids("""
    ..NNN..  ...NN..  .NN.NN.
    .NNNNNN  .NNNNN.  .NNNNNN
    NNNNNN.  NNNNNNN  NNNNNN.
    .NN.NNN  NN.NN.N  .NNN.NN
    .N...N.  ...N...  ..N....
""")

FIR = grid("""
    ..z..
    ..z..
    .zzz.
    .zzz.
    zzzzz
    .zzz.
    zzzzz
    zzzzz
    zzzzz
    zzzzz
""")


def sky() -> Image:
    image = bands(Random(3), "s", ((26, "m"), (56, "p"), (86, "P"), (122, "q")))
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
    """A giant tape reel with five windows. `shades` is the lit edge, then the body."""
    for x, y in disc_points(cx, cy, radius + 0.4):
        reach = math.hypot(x - cx, y - cy) / radius
        angle = (math.atan2(y - cy, x - cx) + turn) % (math.tau / 5) - math.tau / 10
        window = math.hypot(reach * math.cos(angle) - 0.56, reach * math.sin(angle)) < 0.22
        if window or reach < 0.09:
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
    image.disc(x, base - height - 8, 1, key)


def hills(image: Image, level: int, waves: Waves, shades: str) -> None:
    for x in range(WIDTH):
        top = ridge(x, level, waves)
        image.rect(x, top, 1, HEIGHT - top, shades[1])
    # Light is swept down and to the right from the slopes that face the sun, in ragged terraces.
    for x in range(WIDTH):
        top = ridge(x, level, waves)
        rise = ridge(x - 8, level, waves) - ridge(x + 8, level, waves)
        for dx in range(max(1, rise * (3 if top % 3 == 0 else 2))):
            if image.get(x + dx, top) == shades[1]:
                image.put(x + dx, top, shades[0])


def far() -> Image:
    image = layer()
    mast(image, 168, 128, 44, "z")
    reel(image, 28, 122, 17, 0.4, "px")
    hills(image, 126, ((2, 8, 0.2), (5, 4, 1), (11, 1.2, 0)), "px")
    reel(image, 290, 128, 33, 1.1, "xz")
    waves = ((2, 6, 2.2), (3, 5, 0.5), (7, 2, 2))
    hills(image, 146, waves, "xz")
    for index, x in enumerate((104, 111, 117, 131, 150, 157, 226, 233, 241, 247, 368, 375)):
        image.stamp(FIR, x, ridge(x + 2, 146, waves) - 7 + index * 2 % 3)
    return image


def crown(image: Image, rng: Random, cx: int, cy: int, radius: int, shades: str) -> None:
    """A mass of leaves, laid from the bottom up like tiles on a roof. `shades` runs from light to dark."""
    image.disc(cx, cy, radius - 2, shades[2])
    for y in range(cy + radius, cy - radius, -2):
        for x in range(cx - radius + y // 2 % 2 * 2, cx + radius, 4):
            px, py = x + rng.randrange(2), y + rng.randrange(2)
            if math.hypot(px - cx, (py - cy) * 1.1) < radius - 1:
                shadow = math.hypot(px - cx + radius * 0.4, py - cy + radius * 0.7) / radius
                shade = shades[(shadow > 0.62) + (shadow > 1.25)]
                image.stamp(rng.choice(LEAVES).recoloured("N", shade), px - 3, py - 2)


def tree(image: Image, rng: Random, x: int, top: int, size: int) -> None:
    image.rect(x - 1, top + size, 4, HEIGHT, "M")
    for step in range(size):
        image.rect(x - step * 2 // 3, top + size * 3 - step, 2, 1, "M")
        image.rect(x + step * 2 // 3, top + size * 3 - 3 - step, 2, 1, "M")
    for dx, dy, scale in ((0, 1, 1), (0.95, 1.6, 0.75), (-0.9, 1.7, 0.75)):
        crown(image, rng, x + round(dx * size), top + round(dy * size), round(scale * size), "nNM")


def hedge(image: Image, rng: Random, level: int, phase: float, shades: str) -> None:
    waves = ((3, 3, phase), (7, 3, phase * 2))
    for x in range(WIDTH):
        image.rect(x, ridge(x, level - 3, waves), 1, HEIGHT, shades[2])
    for x in range(0, WIDTH, 16):
        crown(image, rng, x + rng.randrange(5), ridge(x, level, waves), rng.randrange(10, 15), shades)


def near() -> Image:
    image = layer()
    rng = Random(11)
    hedge(image, rng, 169, 1, "nnn")
    for x, top, size in ((44, 122, 15), (82, 140, 10), (196, 134, 12), (338, 128, 13)):
        tree(image, rng, x, top, size)
    hedge(image, rng, 182, 2.5, "nNN")
    hedge(image, rng, 198, 4, "NMM")
    hedge(image, rng, 216, 0, "111")
    return image


def sprites() -> Sprites:
    return {"meadow_sky": [sky()], "meadow_clouds": [clouds()], "meadow_far": [far()], "meadow_near": [near()]}
