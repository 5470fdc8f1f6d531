"""How a score is written, and the checks that it must pass.

Every bar ends with `|`. The chords of a bar share it equally. Drums take one letter a step, with `.` for silence.
Other voices are made of words such as `F#5:3'`, which give a sound, a length in steps and an optional mark.

    F#5     that note             -    a rest            _    the previous note, held on
    1 to 9  a chord tone, counted up from the voice's floor
    r o     the chord's bass note, and its octave        t f  the chord's third and fifth, above that bass note
    n       a semitone below the next chord's bass note
    '       short                 >    accented          ~    slides from the previous note

A word without a length is as long as the word before it.
"""

import re
from dataclasses import dataclass, replace

from .drums import KIT
from .harmony import Chord, at_or_above, chord, pitch
from .instruments import Instrument

WORD = re.compile(r"([^:'>~]+)(?::([1-9]\d*))?(['>~]?)")


@dataclass(frozen=True)
class Voice:
    instrument: Instrument
    gain: float
    bars: str
    floor: str = "E2"
    echo: float = 0
    # Melodies are held to their chords on strong beats.
    sings: bool = False


@dataclass(frozen=True)
class Score:
    tempo: int
    beats: int
    steps_per_beat: int
    chords: str
    voices: dict[str, Voice]
    drums: str
    drum_gain: float
    echo_steps: int
    feedback: float = 0.3
    # The depth of the tape's waver, as a share of the pitch.
    flutter: float = 0.0012
    # On oggenc's scale. A long, soft tune can do with less, which keeps its file small.
    quality: int = 6

    @property
    def bar_steps(self) -> int:
        return self.beats * self.steps_per_beat

    @property
    def steps(self) -> int:
        return len(split(self.chords)) * self.bar_steps


@dataclass(frozen=True)
class Note:
    start: int
    steps: int
    pitch: int
    mark: str


def split(bars: str) -> list[str]:
    return [bar.strip() for bar in bars.strip().removesuffix("|").split("|")]


def counted(score: Score, name: str, bars: str) -> list[str]:
    found, wanted = split(bars), len(split(score.chords))
    if len(found) != wanted:
        raise ValueError(f"{name}: {len(found)} bars, but the chords have {wanted}")
    return found


def chords(score: Score) -> list[Chord]:
    """The chord at every step."""
    result: list[Chord] = []
    for number, bar in enumerate(split(score.chords), 1):
        names = bar.split()
        if not names or score.bar_steps % len(names):
            raise ValueError(f"chords, bar {number}: {len(names)} chords cannot share it equally")
        for name in names:
            result += [chord(name)] * (score.bar_steps // len(names))
    return result


def resolve(sound: str, floor: int, harmony: list[Chord], step: int) -> int:
    now = harmony[step % len(harmony)]
    bass = at_or_above(floor, now.bass)
    if sound.isdigit():
        return now.voicing(floor)[int(sound) - 1]
    if sound == "n":
        following = next((later for later in harmony[step:] + harmony if later != now), now)
        return at_or_above(floor, following.bass) - 1
    third, fifth = (at_or_above(bass + 1, tone) for tone in now.tones[1:3])
    return {"r": bass, "o": bass + 12, "t": third, "f": fifth}.get(sound) or pitch(sound)


def notes(score: Score, name: str) -> list[Note]:
    voice, harmony = score.voices[name], chords(score)
    result: list[Note] = []
    step, length = 0, 1
    for number, bar in enumerate(counted(score, name, voice.bars), 1):
        for word in bar.split():
            match = WORD.fullmatch(word)
            if not match:
                raise ValueError(f"{name}, bar {number}: cannot read {word}")
            length = int(match[2] or length)
            if match[1] == "_":
                if not result or result[-1].start + result[-1].steps != step:
                    raise ValueError(f"{name}, bar {number}: there is no note to hold")
                result[-1] = replace(result[-1], steps=result[-1].steps + length)
            elif match[1] != "-":
                result.append(Note(step, length, resolve(match[1], pitch(voice.floor), harmony, step), match[3]))
            step += length
        if step != number * score.bar_steps:
            raise ValueError(
                f"{name}, bar {number}: {step - (number - 1) * score.bar_steps} of {score.bar_steps} steps"
            )
    return result


def hits(score: Score) -> list[tuple[int, str]]:
    bars = [bar.replace(" ", "") for bar in counted(score, "drums", score.drums)]
    for number, bar in enumerate(bars, 1):
        if len(bar) != score.bar_steps or set(bar) - {".", *KIT}:
            raise ValueError(f"drums, bar {number}: needs {score.bar_steps} of .{''.join(KIT)}")
    return [(step, letter) for step, letter in enumerate("".join(bars)) if letter != "."]


def check(score: Score) -> None:
    """Refuse bars that do not add up, and melody notes that are foreign to the chord on a strong beat."""
    harmony = chords(score)
    strong = score.bar_steps // 2 if score.beats == 4 else score.bar_steps
    hits(score)
    for name, voice in score.voices.items():
        for note in notes(score, name):
            for step in range(note.start, note.start + note.steps):
                if voice.sings and step % strong == 0 and not harmony[step].holds(note.pitch):
                    raise ValueError(f"{name}, bar {step // score.bar_steps + 1}: clashes with {harmony[step].name}")
