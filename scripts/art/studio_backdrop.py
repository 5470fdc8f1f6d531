"""The studio's four parallax layers: a padded wall, and the control room behind its window.

They are dark and close in tone, since paths, wires and echoes are drawn over them.
"""

import math

from image import Image, Sprites
from landscape import HEIGHT, WIDTH, layer, ridge
from paint import box, ellipse, fill, line, polygon, sag, tint
from shapes import slab

FOAM_TILE = 24
WINDOW_LEFT, WINDOW_TOP, WINDOW_WIDTH, WINDOW_HEIGHT = 112, 76, 160, 72


def sky() -> Image:
    """The dark of the control room."""
    image = layer()
    image.rect(0, 0, WIDTH, HEIGHT, "S")
    return image


def clouds() -> Image:
    """A waveform, which drifts past behind the window."""
    image = layer()
    for x in range(0, WIDTH, 4):
        half = 1 + abs(ridge(x, 0, ((5, 8, 0), (13, 6, 1), (29, 3, 2))))
        image.rect(x, WINDOW_TOP + 26 - half, 2, half * 2, "W")
    return image


def foam(image: Image) -> None:
    """Tiles of wedges, each at right angles to its neighbours."""
    for x, y in box(0, 0, WIDTH, HEIGHT):
        across = x if (x // FOAM_TILE + y // FOAM_TILE) % 2 else y
        image.put(x, y, "W" if across % 6 in (1, 2, 3) and x % FOAM_TILE and y % FOAM_TILE else "U")


def slats(image: Image, left: int, count: int) -> None:
    image.rect(left - 1, 0, count * 6 + 1, HEIGHT, "S")
    for index in range(count):
        image.rect(left + index * 6, 0, 5, HEIGHT, "Z")


def lamp(image: Image, x: int, y: int) -> None:
    """A shade on the slats, with the light that falls from it."""
    glow = set(polygon([(x - 4, y), (x + 4, y), (x + 24, y + 60), (x - 24, y + 60)])) & set(ellipse(x, y, 40, 52))
    tint(image, glow, "Z", "Y")
    fill(image, ellipse(x - 0.5, y, 3, 2.4), "l")
    fill(image, polygon([(x - 2, y - 8), (x + 2, y - 8), (x + 7, y), (x - 7, y)]), "S")


def meter(image: Image, cx: int, cy: int, needle: float) -> None:
    """A round VU meter. `needle` is in radians, clockwise from upright."""
    for radius, key in ((15.4, "S"), (14.4, "X"), (12.4, "S"), (11.4, "Y")):
        image.disc(cx, cy, radius, key)

    def towards(angle: float, reach: float) -> tuple[float, float]:
        return cx + math.sin(angle) * reach, cy + 6 - math.cos(angle) * reach

    for mark in range(-3, 4):
        fill(image, line(towards(mark * 0.24, 11), towards(mark * 0.24, 13)), "B" if mark > 1 else "l")
    fill(image, line((cx, cy + 6), towards(needle, 12)), "S")
    image.disc(cx, cy + 8, 3.4, "S")


def control_room() -> Image:
    """What stands behind the glass: two monitors and the desk. The rest is left clear."""
    room = Image(WINDOW_WIDTH, WINDOW_HEIGHT)
    for x in (22, WINDOW_WIDTH - 22):
        room.stamp(slab(22, 40, "UUUU", 4), x - 11, 18)
        for y, radius in ((26, 3.4), (40, 7.4)):
            room.disc(x - 0.5, y, radius, "S")
            room.disc(x - 0.5, y, radius / 2.5, "W")
    fill(room, polygon([(24, 50), (WINDOW_WIDTH - 24, 50), (WINDOW_WIDTH + 6, 72), (-6, 72)]), "U")
    for fader in range(-8, 9):
        x = WINDOW_WIDTH // 2 + fader * 6
        fill(room, line((x, 54), (x + fader * 2, 68)), "S")
        along = fader * 7 % 5 / 5
        room.rect(round(x + fader * 2 * along) - 1, round(54 + 14 * along), 3, 2, "l" if fader % 3 == 0 else "X")
    return room


def window(image: Image) -> None:
    for margin, key in ((6, "S"), (5, "Z"), (1, "U")):
        frame = slab(WINDOW_WIDTH + margin * 2, WINDOW_HEIGHT + margin * 2, key * 4, 24 + margin, 24 + margin)
        image.stamp(frame, WINDOW_LEFT - margin, WINDOW_TOP - margin)
    room = control_room()
    for left, width in ((50, 12), (66, 3), (150, 7)):
        glint = polygon([(left, 0), (left + width, 0), (left + width - 40, 72), (left - 40, 72)])
        tint(room, glint, ".SU", "UUW")
    for x, y, _ in slab(WINDOW_WIDTH, WINDOW_HEIGHT, "SSSS", 24, 24).pixels():
        image.put(WINDOW_LEFT + x, WINDOW_TOP + y, room.get(x, y))


def far() -> Image:
    image = layer()
    foam(image)
    for left in (48, 312):
        slats(image, left, 4)
        lamp(image, left + 12, 74)
    for left, right, depth in ((-60, 60, 44), (60, 160, 34), (224, 324, 38)):
        for y in (0, 1):
            fill(image, sag(left, y, right, y, depth), "S")
    window(image)
    for x, needle in ((156, -0.5), (192, 0.25), (228, -0.15)):
        meter(image, x, 50, needle)
    return image


def near() -> Image:
    """Microphone booms, in silhouette."""
    image = layer()
    for x, top, side in ((22, 142, 1), (296, 160, -1)):
        image.rect(x, top, 2, HEIGHT, "S")
        for y in (top, top + 1):
            fill(image, line((x - side * 9, y + 6), (x + side * 18, y - 12)), "S")
        image.disc(x + 0.5, top, 2.6, "S")
        fill(image, ellipse(x + side * 20, top - 8, 3.4, 7.4), "S")
    return image


def sprites() -> Sprites:
    return {"studio_sky": [sky()], "studio_clouds": [clouds()], "studio_far": [far()], "studio_near": [near()]}
