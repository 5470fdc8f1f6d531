"""B minor, as A A B C. The motif is a syncopated call, and in C it climbs the scale a step in each bar."""

from ..instruments import BRASS, GROWL, HORN, PLUCK
from ..notation import Score, Voice

CHORDS = """
    Bm | G | A7 | Bm | Bm | Em | G | F#sus4 F# |
    Bm | G | A7 | Bm | D | G | Em F#7 | Bm |
    G | D/F# | Em7 | Bm | C | G/B | C#m7b5 | F#7 |
    Bm G | Em A | D G | Em A | F#m Bm | G | F#sus4 | F#7 |
"""
LEAD = """
    D5:3> F#5 C#5:2 D5:6 -:2 | G5:6~ F#5:2 G5' A5' B5:4 | A5:3> E5 C#5:2 E5:4 G5 | F#5:12 -:4 |
    D5:3> F#5 C#5:2 D5:6 -:2 | G5:6~ A5:2 B5:4 E5 | B5:3> A5 G5:2 D5:4 E5 | F#5:12~ -:4 |

    D5:3> F#5 C#5:2 D5:6 -:2 | G5:6~ F#5:2 G5' A5' B5:4 | A5:3> E5 C#5:2 E5:4 G5 | F#5:12 D5:2' E5' |
    F#5:3> A5 E5:2 F#5:6 -:2 | B5:6~ A5:2 B5' C#6' D6:4 | E6:3> D6 B5:2 C#6:4 A#5 | B5:12 -:4 |

    D5:8 G5:4 B5 | A5:6 F#5:2 D5:8 | E5:8 G5:4 B5 | F#5:6 E5:2 F#5:6 -:2 |
    E5:8 G5:4 C6 | B5:6 G5:2 D6:8~ | C#6:6 B5:2 G5:4 B5 | A#5:8 C#6:4 - |

    D5:2' F#5' C#5' D5' G5:8> | E5:2' G5' D5' E5' A5:8> | F#5:2' A5' E5' F#5' B5:8> | G5:2' B5' F#5' G5' C#6:8> |
    A5:2' C#6' G#5' A5' D6:8> | D6:3 B5 G5:2 B5:4 D6 | C#6:8 B5 | A#5:4 F#5:2' E5' C#5:4 - |
"""
COUNTER = """
    -:16 | - | - | -:4 B4:2' C#5' D5' C#5' B4' F#4' | -:16 | - | - | B4:8 A#4:4 C#5:2' A#4' |
    B4:3 D5 A4:2 B4:6 -:2 | B4:8 D5 | C#5:3 A4 E4:2 A4:4 C#5 | D5:4 B4:2' C#5' D5' C#5' B4:4 |
    D5:3 F#5 C#5:2 D5:6 -:2 | D5:8 G5 | G5:3 F#5 E5:2 E5:4 C#5 | D5:4 B4:2' F#4' B4:4 A4 |
    B4:8 G4 | F#4:8 A4:2' G4' F#4:4 | G4:8 B4 | D5:8 B4:2' C#5' D5:4 |
    C5:8 G4 | D5:8 B4:2' A4' G4:4 | E5:8 C#5 | C#5:8 E5:4 - |
    F#4:8 B4:2' D5' A4' B4' | G4:8 C#5:2' E5' B4' C#5' | A4:8 D5:2' G5' C#5' D5' | B4:8 E5:2' A5' D5' E5' |
    C#5:8 F#5 | G5:3 D5 B4:2 D5:4 G5 | F#5:16 | E5:4 C#5:2' A#4' F#4:4 - |
"""
CHURN = "1:1 2 3 2 4 3 2 3 1 2 3 2 4 3 2 3 |"
SWEEP = "1:1 2 3 4 5 4 3 2 1 2 3 4 5 4 3 2 |"
DRIVE = "r:2> r r o' r r o' r |"
TURN = "r:2> r r o' r f o:1 f n:2 |"
BROAD = "r:3> r o:2' r:3 r f:2 |"
OCTAVES = "r:2> o' r o' r> o' r o' |"

CRASH = "C.h. S.h. K.K. S.h. |"
ROCK = "K.hh S.h. K.Kh S.h. |"
FILL = "K.h. S.hK SsTT MMLL |"
A_DRUMS = CRASH + ROCK * 2 + "K.hh S.h. K.Kh S.Ss |" + ROCK * 3 + FILL
B_DRUMS = "C.h. h.K. S.h. h.o. |" + "K.h. h.K. S.h. K.o. |" * 6 + "K.s. s.ss S.Ss SSSS |"
C_DRUMS = "K.o. S.o. C.h. S.hh |" * 5 + ROCK + "S.K. S.K. S.Ks S.Ks |" + FILL

SCORE = Score(
    tempo=156,
    beats=4,
    steps_per_beat=4,
    chords=CHORDS,
    voices={
        "lead": Voice(BRASS, 1, LEAD, echo=0.18, sings=True),
        "counter": Voice(HORN, 0.46, COUNTER, sings=True),
        "arpeggio": Voice(PLUCK, 0.48, CHURN * 16 + SWEEP * 8 + CHURN * 8, floor="A3", echo=0.15),
        "bass": Voice(GROWL, 1, (DRIVE * 3 + TURN) * 4 + BROAD * 7 + TURN + OCTAVES * 7 + TURN),
    },
    drums=A_DRUMS * 2 + B_DRUMS + C_DRUMS,
    drum_gain=3,
    echo_steps=3,
)
