"""F# phrygian, as A A B C. The motif is hurried in A, drawn out in B, and taken over by the bass in C."""

from ..instruments import BRASS, GROWL, PLUCK, SNARL
from ..notation import Score, Voice

A_CHORDS = "F#m G | F#m | F#m G | F#m | Bm C | Bm | G | C#7 |"
B_CHORDS = "D | Em | Bm | F#7 | Em | F#m | A7 | C#7 |"
C_CHORDS = "F#m G | F#m | F#m G | G | G#dim7 | G#dim7 | G | C#7 |"

LEAD = """
    A4:2> C#5' G4' A4' D5:6> B4:2 | C#5:3 F#5 E5:2 C#5:4 - |
    A4:2> C#5' G4' A4' D5:4> E5:2 G5 | F#5:10~ -:2 F#5:1 G5 F#5 E5 |
    D5:2> F#5' C5' D5' G5:6> E5:2 | F#5:3 B5 A5:2 F#5:4 - | G5:3 F#5 E5:2 D5:3 E5 D5:2 | C#5:3 E#5 G#5:2 B5:4 - |

    A5:2> C#6' G5' A5' D6:6> B5:2 | C#6:3 A5 G5:2 F#5:4 - |
    A5:2> C#6' G5' A5' D6:4> E6:2 D6 | C#6:10~ -:2 A5:1 G5 F#5 E5 |
    D5:2> F#5' C5' D5' G5:6> E5:2 | F#5:3 B5 A5:2 F#5:4 - | G5:3 A5 B5:2 D6:4 B5 | C#6:8~ G#5:2' E#5' C#5:4 |

    F#5:8 A5 | E5:12 F#5:4 | B5:16~ | A#5:6 F#5 C#5:4 | G5:8 B5 | F#5:12 G5:4 | C#6:16~ | C#6:6 B5 G#5:4 |

    F#5:4> -:12 | F#5:3' F#5' A5:2' C#6:4> - | -:16 | G5:3' G5' B5:2' D6:4> - |
    G#5:3 B5 G#5:2 F5:4 D5 | B5:3 D6 B5:2 G#5:4 F5 | D6:3> B5 G5:2 D6:3> B5 G5:2 | C#6:4' C#6' G#5:1 E#5 C#5 B4 -:4 |
"""
COUNTER = """
    -:16 | -:12 G4:2' F#4' | -:16 | -:4 A4:2' G4' F#4:4 - | -:16 | -:12 C5:2' B4' | B4:16 | G#4:8 E#4:4 - |
    A4:2 C#5' G4' A4' D5:6 B4:2 | A4:8 C#5:4 G4:2' F#4' | A4:2 C#5' G4' A4' D5:4 G5 | F#5:10 -:6 |
    F#4:8 C5 | D5:12 C5:2' B4' | B4:8 G5 | E#5:8 B4 |
    D5:8 F#4:2' A4' E4' F#4' | B4:16 | D5:8 D5:2' F#5' C#5' D5' | E5:6 C#5 A#4:4 |
    B4:8 G4:2' B4' F#4' G4' | C#5:16 | E5:8 G5 | E#5:6 G#5 E#5:4 |
    A4:4 -:12 | C#5:3' C#5' F#5:2' A5:4 - | -:16 | D5:3' D5' G5:2' B5:4 - |
    B4:16 | D5:16 | D5:8 B4 | E#5:4' E#5' -:8 |
"""
ALARM = "4:1 1 2 4 1 2 4 1 4 1 2 4 1 2 3 2 |"
SWIRL = "1:1 2 3 4 5 4 3 2 1 2 3 4 5 4 3 2 |"
HAMMER = "r:2> r:1 o:2 r:1 r:2 r> r:1 o:2 r:1 f:2 |"
RUN = "r:2> o' r o' r o' f o' |"
MOTIF = "A2:2> C#3 G2 A2 D3:6> G2:2 |"
STABS = "r:3> r> r:2> r:4> o:1 f r:2 |"
C_BASS = (MOTIF + STABS) * 2 + HAMMER * 3 + "r:4> r> -:4 C#3:1 B2 A2 G2 |"

RUSH = "K.hK S.h. K.hK S.hs |"
FILL = "K.hK S.ss TTMM LLSS |"
A_DRUMS = "C.hK S.h. K.hK S.hs |" + RUSH * 2 + "K.hK S.h. K.SS .sSS |" + RUSH * 3 + FILL
B_DRUMS = "C.S. K.S. K.S. K.Ss |" + "K.S. K.S. K.S. KKS. |" * 6 + FILL
C_DRUMS = "C.h. h.h. L.hL M.T. | S..S ..S. C... ssSS |" * 2 + RUSH * 2 + "S.sS .sS. S.sS .sSS | C... C... ssss SSSS |"

SCORE = Score(
    tempo=176,
    beats=4,
    steps_per_beat=4,
    chords=A_CHORDS * 2 + B_CHORDS + C_CHORDS,
    voices={
        "lead": Voice(SNARL, 1, LEAD, echo=0.14, sings=True),
        "counter": Voice(BRASS, 0.42, COUNTER, sings=True),
        "arpeggio": Voice(PLUCK, 0.46, ALARM * 16 + SWIRL * 8 + ALARM * 7 + "-:16 |", floor="A3"),
        "bass": Voice(GROWL, 1.05, HAMMER * 16 + RUN * 8 + C_BASS),
    },
    drums=A_DRUMS * 2 + B_DRUMS + C_DRUMS,
    drum_gain=3,
    echo_steps=3,
)
