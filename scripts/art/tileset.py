"""The tileset for Tiled: one tile for each prefab that a level can place, with the prefab's name as its class."""

import math

from image import Image, Sprites
from palette import GREYS

COLUMNS = 10
TILE = 16

# A map holds these by number, so new ones go last. Each is a prefab, with its sprite if that has another name.
PREFABS = """
    ground:meadow_ground veil:meadow_ground ledge:meadow_ledge ladder brick vault prize crumble crate door
    spring spikes spikes_down coin gem heart key master_tape block pole
    hero:hero_idle goal checkpoint:checkpoint_on sign lift press walker:walker_idle helmed_walker:helmet
    guard:guard_idle hopper:hopper_idle moth:moth_fly turret:turret_idle roller:roller_idle dropper:dropper_idle
    eraser:boss_idle cloud big_cloud bush big_bush hill tree flower speaker flag
    recorder:recorder_idle plate:plate_idle gate:gate_idle plate_2:plate_idle gate_2:gate_idle
    plate_3:plate_idle gate_3:gate_idle light_bridge:bridge_idle driven_lift:lift
"""
LEFT_FACING = {"walker", "helmed_walker", "guard", "hopper", "turret", "roller"}
# The game multiplies grey sprites by their channel's colour. Here, a ramp of that colour replaces the greys.
GOLD, BLUE, PINK = "aoOyy", "AtT99", "KrV00"
CHANNELS = {
    "plate": BLUE,
    "gate": BLUE,
    "light_bridge": BLUE,
    "plate_2": PINK,
    "gate_2": PINK,
    "plate_3": GOLD,
    "gate_3": GOLD,
}


def entries() -> list[tuple[str, str]]:
    return [(name, sprite or name) for name, _, sprite in (word.partition(":") for word in PREFABS.split())]


def icon(picture: Image) -> Image:
    """Trimmed, shrunk to fit a cell if need be, and stood on the cell's floor."""
    if (picture.width, picture.height) == (TILE, TILE):
        return picture
    xs, ys = [x for x, _, _ in picture.pixels()], [y for _, y, _ in picture.pixels()]
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    step = max(1, width / TILE, height / TILE)
    small = Image(round(width / step), round(height / step))
    for y in range(small.height):
        for x in range(small.width):
            small.put(x, y, picture.get(min(xs) + int((x + 0.5) * step), min(ys) + int((y + 0.5) * step)))
    return Image(TILE, TILE).stamp(small, (TILE - small.width) // 2, TILE - small.height)


def sheet(sprites: Sprites) -> Image:
    image = Image(COLUMNS * TILE, math.ceil(len(entries()) / COLUMNS) * TILE)
    for index, (name, sprite) in enumerate(entries()):
        picture = icon(sprites[sprite][-1 if name == "veil" else 0])
        picture = picture.recoloured(GREYS, CHANNELS.get(name, GREYS))
        left, top = index % COLUMNS * TILE, index // COLUMNS * TILE
        image.stamp(picture.mirrored() if name in LEFT_FACING else picture, left, top)
    return image


def tsx(image: Image) -> str:
    tiles = "".join(f' <tile id="{index}" type="{name}"/>\n' for index, (name, _) in enumerate(entries()))
    count = COLUMNS * image.height // TILE
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.8" name="reprise" tilewidth="{TILE}" tileheight="{TILE}" '
        f'tilecount="{count}" columns="{COLUMNS}">\n'
        f' <image source="reprise.png" width="{image.width}" height="{image.height}"/>\n{tiles}</tileset>\n'
    )
