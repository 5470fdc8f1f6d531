"""The pitched instruments. They play from band-limited tables, since aliasing is plain to hear in held notes."""

import cmath
import math
from array import array
from dataclasses import dataclass
from functools import cache

from synth import RATE, Shape, pulse, triangle

TABLE = 2048
VIBRATO_HERTZ, VIBRATO_DELAY, VIBRATO_RISE = 5.6, 0.18, 0.25
SLIDE_SECONDS = 0.07


@dataclass(frozen=True)
class Instrument:
    shape: Shape
    # Overtones above this many hertz are softened, which leaves the top of the spectrum to the effects.
    brightness: float
    attack: float = 0.004
    decay: float = 0.2
    sustain: float = 0.65
    release: float = 0.04
    # In semitones.
    vibrato: float = 0


def glass(phase: float) -> float:
    return math.sin(math.tau * phase) + 0.2 * math.sin(2 * math.tau * phase) + 0.3 * math.sin(4 * math.tau * phase)


MELLOW = Instrument(pulse(0.5), 1700, attack=0.015, decay=0.5, release=0.09, vibrato=0.2)
REED = Instrument(pulse(0.25), 3400, vibrato=0.25)
BRASS = Instrument(pulse(0.36), 4000, attack=0.007, sustain=0.75, vibrato=0.3)
SNARL = Instrument(pulse(0.18), 4200, sustain=0.75, release=0.025, vibrato=0.4)
FLUTE = Instrument(pulse(0.5), 950, attack=0.035, decay=0.7, sustain=0.55, release=0.14, vibrato=0.22)
HORN = Instrument(pulse(0.3), 1300, attack=0.03, sustain=0.8, release=0.07, vibrato=0.1)
PLUCK = Instrument(pulse(0.125), 2600, attack=0.002, decay=0.08, sustain=0.15)
BELL = Instrument(glass, 5000, attack=0.002, decay=0.2, sustain=0.05, release=0.2)
KEYS = Instrument(glass, 1800, decay=0.55, sustain=0.2, release=0.18)
BASS = Instrument(triangle, 3000, decay=0.3, sustain=0.7, release=0.02)
GROWL = Instrument(pulse(0.3), 650, decay=0.1, sustain=0.6, release=0.015)


def frequency(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


@cache
def overtone(shape: Shape, number: int) -> complex:
    return sum(shape(i / TABLE) * cmath.exp(-1j * math.tau * number * i / TABLE) for i in range(TABLE))


@cache
def table(instrument: Instrument, pitch: int) -> list[float]:
    """One cycle with an RMS of 1, so that a voice's gain means the same for every instrument."""
    hertz = frequency(pitch)
    cycle = [0.0] * TABLE
    for number in range(1, min(48, int(0.45 * RATE / hertz)) + 1):
        softening = 1 / (1 + (number * hertz / instrument.brightness) ** 2)
        size, angle = cmath.polar(overtone(instrument.shape, number) * softening)
        cycle = [level + size * math.cos(math.tau * number * i / TABLE + angle) for i, level in enumerate(cycle)]
    rms = math.sqrt(sum(level * level for level in cycle) / TABLE)
    return [level / rms for level in cycle]


@cache
def play(instrument: Instrument, pitch: int, seconds: float, slide: int) -> "array[float]":
    """Hold a note for `seconds`, then release it. It starts `slide` semitones away."""
    cycle = table(instrument, pitch)
    samples = array("d")
    phase = 0.0
    for i in range(round((seconds + instrument.release) * RATE)):
        time = i / RATE
        depth = instrument.vibrato * min(1, max(0, time - VIBRATO_DELAY) / VIBRATO_RISE)
        bend = depth * math.sin(math.tau * VIBRATO_HERTZ * time) + slide * max(0, 1 - time / SLIDE_SECONDS) ** 2
        level = instrument.sustain + (1 - instrument.sustain) * math.exp(-time / instrument.decay)
        level *= min(1, time / instrument.attack, 1 - (time - seconds) / instrument.release)
        samples.append(level * cycle[int(phase * TABLE) % TABLE])
        phase += frequency(pitch + bend) / RATE
    return samples
