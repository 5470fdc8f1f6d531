"""The title: sunset-striped letters over a cassette whose tape has come unwound."""

import math

from image import Image, Sprites, grid, grids
from palette import CLEAR

WIDTH, HEIGHT = 200, 56

# Half size: `doubled` rounds the steps off.
R, E, P, I_, S = grids("""
    wwwwwwwww...  wwwwwwwwwww  wwwwwwwww...  wwww  ...wwwwwwww.
    wwwwwwwwwww.  wwwwwwwwwww  wwwwwwwwwww.  wwww  .wwwwwwwwww.
    wwwwwwwwwww.  wwwwwwwwwww  wwwwwwwwwww.  wwww  .wwwwwwwwww.
    wwww...wwwww  wwww.......  wwww...wwwww  wwww  wwwww.......
    wwww....wwww  wwww.......  wwww....wwww  wwww  wwww........
    wwww....wwww  wwwwwwwww..  wwww....wwww  wwww  wwwwwwwww...
    wwww...wwwww  wwwwwwwww..  wwww...wwwww  wwww  .wwwwwwwwww.
    wwwwwwwwwww.  wwwwwwwww..  wwwwwwwwwww.  wwww  ...wwwwwwwww
    wwwwwwwwww..  wwww.......  wwwwwwwwwww.  wwww  ........wwww
    wwwwwwwwww..  wwww.......  wwwwwwwww...  wwww  ........wwww
    wwww..wwwww.  wwww.......  wwww........  wwww  .......wwwww
    wwww...wwww.  wwwwwwwwwww  wwww........  wwww  wwwwwwwwwww.
    wwww...wwwww  wwwwwwwwwww  wwww........  wwww  wwwwwwwwwww.
    wwww....wwww  wwwwwwwwwww  wwww........  wwww  wwwwwwwww...
""")

STRIPES = "qqqqqqqyqyyyyyOyOOOOeOeeeeee"

CASSETTE = grid("""
    .OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO.
    OqreeeeeeeeeeeeeeeeeeeeeeeeeereR
    OeeqwwwwwwwwwwwwwwwwwwwwwwwwqeeR
    OewwwwwwwwwwwwwwwwwwwwwwwwwwwwRR
    OeTuuuuuuuuuuuuuuuuuuuuuuuuuuTRR
    OeTTTTKKKKKKKKKKKKKKKKKKKKTTTTRR
    OeqqqKKwwwKKKKKKKKKKKKwwwKKqqqRR
    OeqqKKwwkwwKcB1111BcKwwkwwKKqqRR
    OeqqKKwkkkwKcB1211BcKwkkkwKKqqRR
    OeqqKKwwkw3KcB2111BcKwwkw3KKqqRR
    OeqqqKK333KKKKKKKKKKKK333KKqqqRR
    OePPPPKKKKKKKKKKKKKKKKKKKKPPPPRR
    OeeeeeeeeeeeeeeeeeeeeeeeeeeeeeRR
    eeeeeeeerrrrrrrrrrrrrrrreeeeeeRR
    eeeeeeerOOOOOOOOOOOOOOOOreeeeeRR
    erRRRRrOOkkOOkOOOOkOOkkOOrRRRRrR
    .RRRRRrooooooooooooooooooRRRRRR.
""")


def doubled(small: Image) -> Image:
    """Double the size, bevelling the steps of curves but keeping square corners square."""
    result = Image(small.width * 2, small.height * 2)
    for y in range(result.height):
        for x in range(result.width):
            sx, sy, dx, dy = x // 2, y // 2, x % 2 * 2 - 1, y % 2 * 2 - 1
            beside, above = small.get(sx + dx, sy), small.get(sx, sy + dy)
            on_slope = beside == above and beside != small.get(sx - dx, sy) and above != small.get(sx, sy - dy)
            result.put(x, y, beside if on_slope else small.get(sx, sy))
    return result


def word() -> Image:
    shape = Image(184, 28)
    left = 0
    for letter in (R, E, P, R, I_, S, E):
        for x, y, key in doubled(letter).pixels():
            shape.put(left + x + (27 - y) // 4, y, key)
        left += letter.width * 2 + 4
    result = Image(shape.width + 1, 32)
    for depth, shade in ((4, "K"), (3, "r"), (2, "r"), (1, "R")):
        result.stamp(shape.recoloured("w", shade), depth // 3, depth)
    for x, y, _ in shape.pixels():
        lit = shape.get(x, y - 1) == CLEAR or shape.get(x - 1, y) == CLEAR
        result.put(x, y, ("w" if y < 15 else "y") if lit else STRIPES[y])
    return result.outlined().outlined()


def tape() -> Image:
    """A trochoid, which loops the way slack tape does."""
    ribbon = Image(82, 16)
    for step in range(900):
        t = step / 900
        angle = t * math.tau * 1.93
        x, y = round(80 * t + 15 * math.sin(angle)), round(7 + 6.4 * math.cos(angle) * (1 - 0.2 * t))
        ribbon.put(x, y, "d")
        if ribbon.get(x, y + 1) != "d":
            ribbon.put(x, y + 1, "c")
    return ribbon.outlined()


def sprites() -> Sprites:
    image = Image(WIDTH, HEIGHT)
    image.stamp(tape(), 115, 38).stamp(tape().mirrored(), 1, 38)
    image.stamp(word(), 6, 0).stamp(CASSETTE.outlined(), 83, 37)
    return {"logo": [image]}
