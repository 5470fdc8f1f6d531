"""A round in D major, built like an overdub: each echo plays what the voice before it played four bars ago."""

from ..instruments import BASS, FLUTE, HORN, KEYS, PLUCK
from ..notation import Score, Voice

# Every phrase fits both of these, and every other phrase.
BRIGHT = "Dmaj7 | Bm7 | Gmaj7 | A |"
SHADED = "Bm9 | Gmaj7 | Em9 | F#m7 |"

MOTIF = "F#5:2 A5:1 E5 F#5:4 | B5:6~ -:2 | D5:2 F#5:1 C#5 D5:4 | E5:6 -:2 |"
ANSWER = "-:4 D5:1 C#5 A4:2 | D5:2 F#5:1 E5 D5:2 F#5 | G4:4 B4 | -:2 A4:1 B4 C#5:2 A4 |"
UNDERTONE = "A4:4 F#4 | F#4:4 B4:3 A4:1 | B4:4 F#4:2 G4 | E4:6 -:2 |"
DESCANT = "-:2 D6:1 C#6 A5:4 | D6:2 B5 F#5:4 | -:2 G5:1 A5 B5:2 A5:1 G5 | A5:4 E5:2 - |"
TAKE = MOTIF + ANSWER + UNDERTONE + DESCANT
WAIT = "-:8 |" * 4

RESTING = "r:6 f:2 |"
STROLLING = "r:3 r:1' f:2 r |"
TICKING = ".. h. .. h. |"
BRUSHED = "K. h. xK h. |"

SCORE = Score(
    tempo=80,
    beats=4,
    steps_per_beat=2,
    chords=BRIGHT * 3 + SHADED * 2 + BRIGHT,
    voices={
        "take": Voice(KEYS, 1, TAKE + WAIT * 2, echo=0.3, sings=True),
        "first echo": Voice(FLUTE, 0.6, WAIT + TAKE + WAIT, echo=0.25, sings=True),
        "second echo": Voice(HORN, 0.42, WAIT * 2 + TAKE, echo=0.3, sings=True),
        "arpeggio": Voice(PLUCK, 0.3, "-:1 1 3 2 -:1 4 3:2 |" * 24, floor="F#3", echo=0.4),
        "bass": Voice(BASS, 0.75, RESTING * 8 + STROLLING * 12 + RESTING * 4),
    },
    drums=TICKING * 8 + BRUSHED * 12 + TICKING * 4,
    drum_gain=1.6,
    echo_steps=3,
    feedback=0.35,
    flutter=0.002,
    quality=2,
)
