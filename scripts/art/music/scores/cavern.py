"""Three beats to the bar in E dorian, where the motif's last leap is a tritone. B turns the motif upside down."""

from ..instruments import BASS, BELL, FLUTE, HORN, PLUCK
from ..notation import Score, Voice

CHORDS = """
    Em9 | A/E | Em9 | A/E | Gmaj7 | F#m7 | Bm7 | Bsus4 |
    Em9 | A/E | Em9 | A/E | Gmaj7 | A | Bm7 | Em9 |
    Cmaj7 | D | Bm7 | Cmaj7 | Am7 | Bm7 | Cmaj7 | B7 |
    Em9 | A/E | Em9 | Bsus4 |
"""
LEAD = """
    G5:4 B5 F#5:2 G5 | C#6:10~ -:2 | B5:4 G5:2 F#5 E5:4 | C#5:6 - |
    B4:4 D5 A4:2 B4 | E5:6~ F#5:2 A5:4 | F#5:6 E5:2 D5:4 | B4:6 - |

    G5:4 B5 F#5:2 G5 | C#6:10~ -:2 | B5:4 G5:2 F#5 E5 G5 | A5:6 - |
    B5:4 D6 A5:2 B5 | E6:6~ C#6:2 A5:4 | B5:6 F#5:2 D5:4 | E5:8 -:4 |

    B5:4 G5 C6:2 B5 | F#5:10~ -:2 | A5:4 F#5 B5:2 A5 | E5:10~ -:2 |
    G5:4 E5 A5:2 G5 | D5:6 E5:2 F#5:4 | G5:6 A5:2 B5:4 | F#5:4 D#5:8 |

    E5:8 -:4 | -:12 | - | - |
"""
SILENT = "-:12 |"
COUNTER = """
    B3:12 | C#4:8 E4:4 | G4:12 | E4:6 C#4 | D4:12 | C#4:8 E4:4 | F#4:12 | G4:8 F#4:4 |
    E4:12 | A4:4 F#4 D4 | D4:12 | G4:4 E4 B3 | C4:12 | F#4:12 | E4:8 G4:4 | A4:8 F#4:4 |
    G4:4 B4 F#4:2 G4 | C#5:12~ | B4:4 G4 E4 | F#4:8 -:4 |
"""
DRIPS = SILENT * 3 + "-:6 E6:2 A6 - |" + SILENT * 3 + "-:6 F#6:2 B5 - |"
LAST_DRIPS = "-:12 | -:4 E6:2 -:4 A5:2 | G6:1 B6 F#6 G6 -:8 | -:4 B5:2 E6 F#6 - |"
PULSE = "r:3> r:3' -:2 r:2' f' |"
STRIDE = "r:3> r:3' o:2' f r' |"
HEARTBEAT = "K..K ..h. x.h. |"
STIRRING = "K.hK ..h. s.hh |"
FILL = "K..K ..T. M.LL |"

SCORE = Score(
    tempo=100,
    beats=3,
    steps_per_beat=4,
    chords=CHORDS,
    voices={
        "lead": Voice(FLUTE, 0.9, LEAD, echo=0.38, sings=True),
        "counter": Voice(HORN, 0.36, SILENT * 8 + COUNTER, echo=0.2, sings=True),
        "arpeggio": Voice(PLUCK, 0.5, "1:2 3 5 2 4 3 |" * 16 + "5:2 3 1 4 2:1 3 4:2 |" * 12, floor="B3", echo=0.55),
        "drips": Voice(BELL, 0.42, DRIPS * 3 + LAST_DRIPS, echo=0.8),
        "bass": Voice(BASS, 1.05, PULSE * 16 + STRIDE * 8 + PULSE * 4),
    },
    drums=HEARTBEAT * 7 + FILL + (STIRRING * 7 + FILL) * 2 + HEARTBEAT * 3 + "K..K ..o. ..ML |",
    drum_gain=2.7,
    echo_steps=3,
    feedback=0.48,
    flutter=0.0018,
)
