"""The hero's echo: its frames again in light greys, which the game multiplies by a tint."""

import hero
import moves
from image import Image, Sprites
from palette import GREYS, brightness

POSES = ("idle", "run", "jump", "fall", "dash", "wall", "climb", "hurt")
# The brightness at which each grey gives way to the next.
STEPS = (0.2, 0.28, 0.42, 0.75)
SCANLINE_SPACING = 3


def faded(frame: Image) -> Image:
    result = Image(frame.width, frame.height)
    for x, y, key in frame.pixels():
        shade = sum(brightness(key) > step for step in STEPS)
        # Scanlines cross only the shell's shade, so that the eyes and the outline stay whole.
        if shade == 3 and y % SCANLINE_SPACING == 0:
            shade = 2
        result.put(x, y, GREYS[shade])
    return result


def sprites() -> Sprites:
    originals = hero.sprites() | moves.sprites()
    return {f"echo_{pose}": [faded(frame) for frame in originals[f"hero_{pose}"]] for pose in POSES}
