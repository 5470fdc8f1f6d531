"""The drum kit, by the letters that scores use."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

from synth import Samples, mix, noise, triangle, voice


def kick() -> Samples:
    return mix((0, voice(triangle, 170, 42, 0.11, decay=1.2)), (0, voice(noise, 3000, 900, 0.012, gain=0.4)))


def snare(gain: float) -> Samples:
    rattle = voice(noise, 9000, 5500, 0.14, gain=1.3 * gain, decay=2.2)
    return mix((0, rattle), (0, voice(triangle, 250, 160, 0.07, gain=0.5 * gain, decay=1.5)))


def cymbal(seconds: float, gain: float) -> Samples:
    # Taking differences strips the low end from the noise.
    return [b - a for a, b in pairwise(voice(noise, 21000, 17000, seconds, gain=gain, decay=2.5))]


def tom(hertz: float) -> Samples:
    return voice(triangle, hertz, hertz * 0.6, 0.14, gain=0.8, decay=1.4)


KIT: dict[str, Callable[[], Samples]] = {
    "K": kick,
    "S": lambda: snare(1),
    "s": lambda: snare(0.45),
    "h": lambda: cymbal(0.04, 0.35),
    "o": lambda: cymbal(0.18, 0.33),
    "C": lambda: mix((0, kick()), (0.004, cymbal(0.8, 0.45))),
    "x": lambda: voice(triangle, 1250, 1000, 0.022, gain=0.45, decay=2),
    "T": lambda: tom(294),
    "M": lambda: tom(220),
    "L": lambda: tom(147),
}


@cache
def strike(letter: str) -> Samples:
    return KIT[letter]()
