"""The sound effects. The tuneful ones are all in D major, so they agree when they overlap."""

from synth import Samples, echoed, melody, mix, noise, pulse, triangle, voice

SQUARE, REED, THIN = pulse(0.5), pulse(0.25), pulse(0.125)


def finish() -> Samples:
    beat = 0.095
    return mix(
        (0, echoed(melody(REED, "F#5 A5 E5 F#5 B5 - G5 B5 E6 D6", beat, 0.55), beat)),
        (0, melody(THIN, "D5 - A4 - G5 - E5 - C#5 F#5", beat, 0.55, gain=0.5)),
        (0, melody(triangle, "D3 - F#3 - G3 - A3 - A2 D3", beat, 0.6, gain=0.55)),
        *((step * beat, voice(noise, 9000, 7000, 0.05, gain=0.4, decay=2)) for step in (0, 2, 4, 6, 8, 9)),
    )


def sounds() -> dict[str, Samples]:
    return {
        "jump": mix((0, voice(REED, 240, 700, 0.14)), (0, voice(triangle, 120, 350, 0.08, gain=0.3))),
        "land": mix((0, voice(triangle, 170, 60, 0.08, decay=1.5)), (0, voice(noise, 1800, 600, 0.05, gain=0.6))),
        "shoot": mix((0, voice(REED, 1500, 330, 0.11)), (0, voice(noise, 8000, 3000, 0.03, gain=0.4))),
        "bump": mix((0, voice(triangle, 230, 90, 0.12)), (0, voice(SQUARE, 150, 110, 0.07, gain=0.7))),
        "break": mix(
            (0, voice(noise, 4500, 700, 0.28, decay=2)),
            (0, voice(triangle, 190, 50, 0.12, gain=0.5)),
            (0.09, voice(noise, 2600, 1200, 0.05, gain=0.5)),
            (0.17, voice(noise, 3400, 1500, 0.05, gain=0.3)),
        ),
        "coin": echoed(melody(REED, "F#6 D6 A6", 0.032, 0.15), 0.06),
        "gem": echoed(melody(REED, "D6 A6 F#6 B6 A6 D7", 0.042, 0.24), 0.09),
        "stomp": mix(
            (0, voice(SQUARE, 420, 100, 0.07)),
            (0, voice(noise, 3000, 900, 0.05, gain=0.6)),
            (0.06, voice(triangle, 200, 620, 0.11, gain=0.6)),
        ),
        # A crunch, then the tape winding down.
        "die": mix(
            (0, voice(noise, 5000, 500, 0.2, decay=1.5)),
            (0.04, voice(REED, 740, 55, 0.62, decay=0.6, wobble=0.09)),
        ),
        # A rewind, then the play key.
        "respawn": mix(
            (0, voice(THIN, 160, 1400, 0.27, decay=0.3, wobble=0.16)),
            (0.26, melody(REED, "A5 D6", 0.05, 0.14)),
        ),
        "finish": finish(),
        "menu_move": melody(REED, "A5", 0.05, 0.06),
        "menu_confirm": echoed(melody(REED, "D5 A5 D6", 0.045, 0.13), 0.06),
        "menu_back": melody(REED, "A5 D5", 0.055, 0.11),
    }
