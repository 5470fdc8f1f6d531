"""A slow song in D major. A states the motif plainly, B climbs away, and the close brings it back over B minor."""

from ..instruments import BASS, BELL, HORN, MELLOW
from ..notation import Score, Voice

CHORDS = """
    D A/C# | Bm7 | G F#m7 | Em7 A | D F#m7 | Bm7 D7/A | G Gm6 | D D7 |
    Gmaj7 | A/G | F#m7 | B7 | Em7 | F#7 | Bm7 E7 | Em7 A7 |
    Bm7 F#m7 | G Gm6 | D/A A7 | D Asus4 |
"""
LEAD = """
    F#5:6 A5:2 E5:6 F#5:2 | B5:10~ -:2 A5 F#5 | D5:6 F#5:2 C#5:6 D5:2 | G5:6~ F#5:2 E5:6 -:2 |
    F#5:6 A5:2 E5:6 F#5:2 | B5:6~ C#6:2 D6:4 A5 | B5:4 A5:2 G5 D5:4 E5 | F#5:12 -:4 |

    -:2 B4 D5 F#5 B5:4~ A5:2 G5 | A5:6 E5:2' E5:4 - | -:2 A4 C#5 E5 A5:4~ G5:2 F#5 | F#5:6 E5:2 D#5:4 - |
    -:2 G4 B4 D5 G5:4 A5:2 B5 | C#6:6 B5:2 A#5:4 F#5 | D6:6~ B5:2 G#5:4 F#5:2 E5 | G5:4 B5 A5 G5:2 - |

    F#5:6 A5:2 E5:6 F#5:2 | B5:8~ Bb5:4 G5:2 E5 | F#5:4 A5 E5:6 C#5:2 | D5:10 -:2 D5 E5 |
"""
COUNTER = """
    -:16 | - | - | -:8 A4:2 G4 F#4 E4 | F#4:8 A4 | D5:8 C5 | B4:8 Bb4 | A4:6 B4:2 C5:4 A4 |
    G4:16 | E4:8 A4:2 B4 C#5:4 | F#4:8 A4 | B4:8 F#4:2 A4 B4:4 |
    E4:8 B4 | E5:8 C#5 | B4:8 D5 | B4:8 C#5 |
    D5:8 A4 | D5:8 Bb4 | A4:8 G4 | F#4:4 A4 E4:6 -:2 |
"""
ROCKING = "1:2 3 2 4 1 3 2 4 |"
RIPPLING = "1:1 2 3 4 5:2 3 1:1 2 3 4 5:2 3 |"
RESTING = "r:6 r:2' r:6 -:2 |"
WALKING = "r:6 f:2' r:4 o:2' f |"
LEADING = "r:6 r:2' r:4 f:2 n |"
HUSHED = "K... h... x... h... |"
BRUSHED = "K.h. s.h. h.K. s.h. |"
FILL = "K.h. s.h. K.ss T.M. |"

SCORE = Score(
    tempo=88,
    beats=4,
    steps_per_beat=4,
    chords=CHORDS,
    voices={
        "lead": Voice(MELLOW, 1, LEAD, echo=0.22, sings=True),
        "counter": Voice(HORN, 0.42, COUNTER, echo=0.1, sings=True),
        "arpeggio": Voice(BELL, 0.5, ROCKING * 8 + RIPPLING * 8 + ROCKING * 4, floor="A3", echo=0.25),
        "bass": Voice(BASS, 0.9, RESTING * 7 + LEADING + WALKING * 6 + RESTING * 6, floor="F#2"),
    },
    drums=HUSHED * 7 + "K... h... x.h. s.ss |" + BRUSHED * 7 + FILL + BRUSHED * 3 + "K... o... x... h.h. |",
    drum_gain=2.6,
    echo_steps=3,
    flutter=0.0022,
)
