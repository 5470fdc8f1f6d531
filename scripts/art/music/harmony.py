"""Pitches and chords. A pitch is a MIDI number, so C4 is 60."""

import re
from dataclasses import dataclass

QUALITIES = {
    "": (0, 4, 7),
    "7": (0, 4, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus4": (0, 5, 7),
    "m": (0, 3, 7),
    "m6": (0, 3, 7, 9),
    "m7": (0, 3, 7, 10),
    "m9": (0, 3, 7, 10, 14),
    "m7b5": (0, 3, 6, 10),
    "dim7": (0, 3, 6, 9),
}


def pitch_class(name: str) -> int:
    return "C.D.EF.G.A.B".index(name[0]) + name[1:].count("#") - name[1:].count("b")


def pitch(name: str) -> int:
    """Read a note such as A4, F#5 or Bb3."""
    if not re.fullmatch(r"[A-G][#b]?\d", name):
        raise ValueError(f"{name} is no note")
    return pitch_class(name) + 12 * (int(name[-1]) + 1)


def at_or_above(floor: int, tone: int) -> int:
    return floor + (tone - floor) % 12


@dataclass(frozen=True)
class Chord:
    name: str
    bass: int
    tones: tuple[int, ...]

    def holds(self, note: int) -> bool:
        return note % 12 in self.tones

    def voicing(self, floor: int) -> list[int]:
        """Every chord tone from `floor` up. A fixed floor makes successive chords move by small steps."""
        return [note for note in range(floor, floor + 36) if self.holds(note)]


def chord(name: str) -> Chord:
    """Read a chord such as D, F#m7 or A/C#."""
    match = re.fullmatch(r"([A-G][#b]?)(\w*)(?:/([A-G][#b]?))?", name)
    if not match or match[2] not in QUALITIES:
        raise ValueError(f"{name} is no known chord")
    tones = tuple((pitch_class(match[1]) + interval) % 12 for interval in QUALITIES[match[2]])
    return Chord(name, pitch_class(match[3] or match[1]) % 12, tones)
