"""Plays a score into one loop of samples."""

from synth import RATE, Samples

from . import tape
from .drums import strike
from .instruments import play
from .notation import Score, hits, notes

# The share of its length for which a note is held, and its gain, by mark.
ARTICULATION = {"": (0.88, 1.0), "'": (0.45, 1.05), ">": (0.8, 1.3), "~": (0.92, 1.0)}
OFFBEAT_GAIN = 0.88


def step_seconds(score: Score) -> float:
    return 60 / score.tempo / score.steps_per_beat


def position(score: Score, step: int) -> int:
    return round(step * step_seconds(score) * RATE)


def voice_track(score: Score, name: str) -> Samples:
    voice, line = score.voices[name], notes(score, name)
    loop = [0.0] * position(score, score.steps)
    for i, note in enumerate(line):
        held, gain = ARTICULATION[note.mark]
        if note.start % score.steps_per_beat:
            gain *= OFFBEAT_GAIN
        slide = line[i - 1].pitch - note.pitch if note.mark == "~" else 0
        samples = play(voice.instrument, note.pitch, note.steps * step_seconds(score) * held, slide)
        tape.record(loop, position(score, note.start), samples, gain * voice.gain)
    return loop


def drum_track(score: Score) -> Samples:
    loop = [0.0] * position(score, score.steps)
    for step, letter in hits(score):
        gain = OFFBEAT_GAIN if step % score.steps_per_beat else 1
        tape.record(loop, position(score, step), strike(letter), gain * score.drum_gain)
    return loop


def render(score: Score) -> Samples:
    loop = drum_track(score)
    send = [0.0] * len(loop)
    for name, voice in score.voices.items():
        track = voice_track(score, name)
        tape.record(loop, 0, track, 1)
        tape.record(send, 0, track, voice.echo)
    tape.record(loop, 0, tape.echoes(send, position(score, score.echo_steps), score.feedback), 1)
    return tape.mastered(tape.fluttered(loop, score.flutter))
