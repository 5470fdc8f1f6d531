"""The second player's hero: the first one's frames, in teal where those are warm."""

import hero
import moves
from image import Image, Sprites, grid

POSES = ("idle", "run", "jump", "fall", "dash", "wall", "climb", "hurt", "win")

ICON = grid("""
    .........
    kkkkkkkkk
    keeeeeeek
    keTTTTTek
    kRwkRwkRk
    kRwwRwwRk
    krrrrrrrk
    kkkkkkkkk
    .........
""")


def recoloured(frame: Image) -> Image:
    return frame.recoloured("rReOqPtT", "tTuuwuRe")


def sprites() -> Sprites:
    originals = hero.sprites() | moves.sprites()
    frames = {f"partner_{pose}": [recoloured(frame) for frame in originals[f"hero_{pose}"]] for pose in POSES}
    return frames | {"icon_hero": [ICON], "icon_partner": [recoloured(ICON)]}
