"""A shuffle in G lydian, as A A B A. The motif skips, and lands early on its last note."""

from ..instruments import BASS, HORN, PLUCK, REED
from ..notation import Score, Voice

OPENING_CHORDS = "G | A | G | A | Bm7 | Em7 |"
CLOSED_CHORDS = OPENING_CHORDS + "Em7 A7 | D |"
B_CHORDS = "Bm7 | F#m7 | Gmaj7 | D | Em7 | F#7 | Bm7 E7 | A |"

OPENING = """
    B4:3' D5:2 A4:1 B4:3' -:2 E5:1> | _:3 C#5:2 E5:1 A5:3' E5' |
    D5:3' G5:2 F#5:1 G5:2 D5:1 B4:3' | C#5:2 B4:1 C#5:2 D5:1 E5:3 - |
    D5:3' F#5:2 C#5:1 D5:3' -:2 G5:1> | _:3 F#5:2 G5:1 B5:3' G5' |
"""
QUESTION = "A5:2 F#5:1 E5:2 C#5:1 D5:3' F#5' | E5:6~ -:3 E5:1 D5 C#5 |"
ANSWER = "G5:2 E5:1 G5:2 B5:1 A5:3' C#6' | D6:3> A5:2 F#5:1 D5:3' - |"
B = """
    F#5:9~ E5:2 F#5:1 | A5:5 E5:4 C#5:3 | D5:9 C#5:2 D5:1 | F#5:5 D5:4 A4:3 |
    B4:3' E5' G5 F#5:2 E5:1 | C#5:3' F#5' A#5 G#5:2 F#5:1 | B5:5~ F#5:1 G#5:3' B5' | A5:3> -:2 A5:1 E5 F#5 E5 C#5:3' |
"""
LAST_ANSWER = "B5:2 G5:1 E5:2 D5:1 C#5:2 E5:1 A5:2 C#5:1 | D5:6 -:3 F#4:1 G4 A4 |"

UNDER = "D4:6 G4 | A4:6 E4 | G4:6 B4:3 G4 | E4:6 -:3 A4:1 G4 E4 | F#4:6 A4 | B4:9 G4:3 | E4:6 G4 | F#4:6 A4:3' - |"
# The horn slips the motif in under the tune's long notes.
B_UNDER = """
    D4:3' F#4:2 C#4:1 D4:3' F#4 | A4:12 | B3:3' D4:2 A3:1 B3:3' G4 | F#4:12 |
    G4:6 B4 | A#4:6 C#5 | D5:6 B4 | C#5:3' -:9 |
"""
IN_THIRDS = """
    G4:3' B4:2 F#4:1 G4:3' -:2 C#5:1 | _:3 A4:2 C#5:1 E5:3' C#5' |
    B4:3' B4:2 A4:1 B4:2 B4:1 G4:3' | A4:2 G4:1 A4:2 B4:1 C#5:3 - |
    B4:3' D5:2 A4:1 B4:3' -:2 E5:1 | _:3 D5:2 E5:1 G5:3' E5' | G4:6 E4 | F#4:6 - |
"""

BOUNCE = "r:3' f' o' f:2 f:1' |"
TURN = "r:3' o' r:2 f:1 o:2 n:1 |"
WALK = "r:3 t f t |"
SPLIT = "r:3' f' r' f' |"
A_BASS = BOUNCE * 3 + TURN + BOUNCE * 2 + SPLIT + TURN
UPPER_CHOP = "-:2 3:1 -:2 3:1 -:2 3:1 -:2 4:1 |"
LOWER_CHOP = "-:2 2:1 -:2 2:1 -:2 2:1 -:2 2:1 |"
RIPPLE = "1:1 2 3 4 3 2 1 2 3 5 4 3 |"

SHUFFLE = "K.h S.h K.h S.h |"
SKIP = "K.h S.K h.K S.o |"
A_DRUMS = "C.h S.h K.h S.h |" + SHUFFLE * 2 + SKIP + SHUFFLE * 3 + "K.h S.s TTM MLS |"
B_DRUMS = "C.. h.h S.. h.K |" + "K.. h.h S.. h.h |" * 3 + SHUFFLE * 3 + "S.. K.s sss SSS |"

SCORE = Score(
    tempo=140,
    beats=4,
    steps_per_beat=3,
    chords=OPENING_CHORDS + "F#m7 Bm7 | A |" + CLOSED_CHORDS + B_CHORDS + CLOSED_CHORDS,
    voices={
        "lead": Voice(
            REED, 1, OPENING + QUESTION + OPENING + ANSWER + B + OPENING + LAST_ANSWER, echo=0.14, sings=True
        ),
        "counter": Voice(HORN, 0.45, "-:12 |" * 8 + UNDER + B_UNDER + IN_THIRDS, sings=True),
        "upper chop": Voice(PLUCK, 0.5, UPPER_CHOP * 16 + RIPPLE * 8 + UPPER_CHOP * 8, floor="B3", echo=0.1),
        "lower chop": Voice(PLUCK, 0.45, LOWER_CHOP * 16 + "-:12 |" * 8 + LOWER_CHOP * 8, floor="B3"),
        "bass": Voice(BASS, 1.1, A_BASS * 2 + WALK * 6 + SPLIT + TURN + A_BASS),
    },
    drums=A_DRUMS * 2 + B_DRUMS + A_DRUMS,
    drum_gain=2.4,
    echo_steps=3,
)
