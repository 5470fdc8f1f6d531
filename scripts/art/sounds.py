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


def secret() -> Samples:
    """The music's motif, upside down and quick, rising at last to a held chord."""
    beat = 0.075
    return mix(
        (0, echoed(melody(SQUARE, "B5 G5 C#6 B5 F#5 - A5 F#6", beat, 0.4), beat * 1.5)),
        (beat * 6, melody(REED, "E5 D6", beat, 0.4, gain=0.4)),
        (0, melody(triangle, "G3 - E3 - A3 - - D4", beat, 0.45, gain=0.4)),
    )


def medal() -> Samples:
    beat = 0.07
    return mix(
        (0, echoed(melody(SQUARE, "A5 - E6 D6 - A6", beat, 0.45), beat * 2)),
        (0, melody(REED, "F#5 - G5 F#5 - F#6", beat, 0.45, gain=0.5)),
        (0, melody(triangle, "D4 - A3 D4 - D4", beat, 0.45, gain=0.5)),
        (beat * 5, voice(noise, 16000, 12000, 0.35, gain=0.35, decay=3)),
    )


def basics() -> dict[str, Samples]:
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


def moves() -> dict[str, Samples]:
    return {
        # Fast-forward: a rush of hiss over a rising whine.
        "dash": mix((0, voice(noise, 2500, 12000, 0.17, decay=1.2)), (0, voice(THIN, 180, 520, 0.12, gain=0.5))),
        "wall_jump": mix((0, voice(noise, 5000, 2000, 0.03)), (0.025, voice(THIN, 440, 1175, 0.1))),
        # Mastering evens the peaks, so the first touch is what keeps the scrape after it quiet.
        "slide": mix(
            (0, voice(triangle, 320, 200, 0.015)),
            *((i * 0.03, voice(noise, 12000 - i * 1200, 7000, 0.045, gain=0.6 - i * 0.1)) for i in range(4)),
        ),
        "spring": mix(
            (0, voice(triangle, 260, 110, 0.04)),
            (0.03, voice(triangle, 260, 1100, 0.32, decay=0.7, wobble=0.25)),
            (0.03, voice(SQUARE, 260, 1100, 0.32, gain=0.7, wobble=0.25)),
        ),
        "grab": mix((0, voice(noise, 2500, 4000, 0.02, gain=0.6)), (0.01, melody(triangle, "A3 E4", 0.045, 0.07))),
        "drop": mix((0, melody(triangle, "E4 D3", 0.045, 0.09)), (0.045, voice(noise, 1300, 700, 0.04, gain=0.7))),
    }


def combat() -> dict[str, Samples]:
    return {
        "charged": mix(
            (0, voice(triangle, 587, 1175, 0.06, decay=0.2, gain=0.5)),
            (0.05, melody(THIN, "A6 D7 A6 D7 A6 D7", 0.024, 0.1)),
        ),
        "big_shot": mix(
            (0, voice(SQUARE, 1000, 110, 0.28, wobble=0.12)),
            (0, voice(noise, 9000, 1200, 0.22, gain=0.7, decay=1.5)),
            (0, voice(triangle, 180, 55, 0.18, gain=0.6)),
        ),
        # The tape snags twice.
        "hurt": mix(
            (0, voice(noise, 6000, 1500, 0.06)),
            (0, voice(THIN, 700, 380, 0.08, decay=0.4)),
            (0.08, voice(THIN, 520, 170, 0.16, wobble=0.15)),
        ),
        "hit": mix((0, voice(noise, 7000, 2500, 0.04)), (0, voice(SQUARE, 620, 300, 0.06, gain=0.8))),
        # Two partials that share no harmonics ring like metal.
        "deflect": mix(
            (0, voice(triangle, 2350, 2500, 0.13, decay=3)),
            (0, voice(triangle, 3320, 3550, 0.09, gain=0.7, decay=3)),
            (0, voice(noise, 12000, 9000, 0.012)),
        ),
        "enemy_shoot": mix((0, voice(SQUARE, 330, 660, 0.025, decay=0.2)), (0.025, voice(SQUARE, 660, 190, 0.1))),
        "enemy_hop": mix((0, voice(triangle, 200, 480, 0.09, gain=0.5)), (0, voice(SQUARE, 200, 480, 0.09))),
        "alert": mix((0, melody(SQUARE, "G5", 0.04, 0.045)), (0.06, voice(SQUARE, 1109, 1245, 0.11, decay=0.6))),
        "slam": mix(
            (0, voice(triangle, 140, 32, 0.36, decay=1.4)),
            (0, voice(noise, 4000, 1200, 0.05)),
            (0, voice(noise, 1100, 200, 0.42, gain=0.9, decay=2)),
        ),
        # Close pitches beat against each other, which makes the growl.
        "roar": mix(
            (0, voice(REED, 70, 165, 0.18, decay=0.1)),
            (0.15, voice(REED, 165, 73, 0.7, decay=0.7, wobble=0.14)),
            (0.15, voice(THIN, 196, 92, 0.7, decay=0.7, wobble=0.1)),
            (0.05, voice(noise, 2400, 600, 0.8, gain=0.7, wobble=0.5)),
        ),
        "blast": mix(
            (0, voice(noise, 9000, 1500, 0.14)),
            (0, voice(triangle, 120, 30, 0.5, gain=0.7)),
            (0.03, voice(noise, 2600, 180, 0.95, decay=1.6)),
            (0.2, voice(noise, 4200, 500, 0.25, gain=0.6, decay=2)),
            (0.4, voice(noise, 3000, 400, 0.25, gain=0.35, decay=2)),
        ),
    }


def world() -> dict[str, Samples]:
    pebbles = ((0, 1500), (0.05, 2300), (0.12, 1200), (0.16, 1900), (0.24, 900), (0.3, 1300))
    return {
        "crumble": mix(*((at, voice(noise, pitch, pitch / 2, 0.06, gain=1 - at * 2)) for at, pitch in pebbles)),
        "heal": echoed(melody(triangle, "D5 F#5 E5 A5 F#5 B5 A5 D6", 0.036, 0.16), 0.07),
        "key": echoed(melody(THIN, "B6 E6 B6 - E7", 0.035, 0.18), 0.105),
        # Two tumblers, the bolt, then the door's chime.
        "unlock": mix(
            (0, voice(noise, 7000, 5000, 0.02)),
            (0.07, voice(noise, 5000, 3500, 0.02)),
            (0.14, voice(SQUARE, 200, 100, 0.07)),
            (0.22, melody(REED, "A4 E5 A5", 0.05, 0.18, gain=0.8)),
        ),
        # The record key goes down.
        "checkpoint": mix(
            (0, voice(noise, 3500, 1500, 0.025)),
            (0.04, echoed(melody(SQUARE, "F#5 E5 A5", 0.08, 0.28), 0.12)),
            (0.04, melody(triangle, "D4 A4 F#4", 0.08, 0.28, gain=0.4)),
        ),
        "secret": secret(),
    }


def wind_back() -> Samples:
    """Scraps of a tune chatter past ever faster and higher, over the motor's whine, until the brake bites."""
    leaps = (1.0, 1.5, 0.85, 1.3, 1.1, 1.7, 0.9)
    scraps = [(0.44 * (i / 20) ** 0.8, 620 * 1.065**i * leaps[i % len(leaps)]) for i in range(20)]
    return mix(
        *((at, voice(triangle, pitch * 0.75, pitch * 1.2, 0.036, decay=0.4)) for at, pitch in scraps),
        (0, voice(THIN, 260, 2300, 0.47, gain=0.55, decay=0.15, wobble=0.08)),
        (0, voice(noise, 3000, 12000, 0.47, gain=0.25, decay=0.2)),
        (0.46, voice(triangle, 2400, 160, 0.06)),
    )


def studio() -> dict[str, Samples]:
    flaps = (0, 0.06, 0.125, 0.2, 0.29, 0.4)
    return {
        # The key's clunk, then the cue tone.
        "record": mix(
            (0, voice(noise, 3000, 900, 0.04)),
            (0, voice(triangle, 190, 70, 0.08)),
            (0.1, voice(triangle, 1175, 1175, 0.16, gain=0.6, decay=0.2)),
        ),
        "wind_back": wind_back(),
        # The loose end slaps the deck as the reel slows.
        "tape_end": mix(
            *((at, voice(noise, 5200 - at * 6000, 1200, 0.04, gain=1 - at * 1.4, decay=2)) for at in flaps),
            *((at, voice(triangle, 260 - at * 250, 110, 0.03, gain=0.5 - at * 0.7)) for at in flaps),
        ),
        "echo_gone": mix(
            (0, echoed(melody(triangle, "A6 E6 B5 F#5", 0.04, 0.14), 0.09)),
            (0, voice(noise, 14000, 5000, 0.32, gain=0.4, decay=1.5)),
        ),
        "plate_down": mix((0, voice(noise, 3500, 1500, 0.015)), (0.01, melody(triangle, "D4 A4", 0.03, 0.06))),
        "plate_up": mix((0, voice(noise, 5000, 6500, 0.012)), (0.01, melody(triangle, "A4 D4", 0.03, 0.05, gain=0.5))),
        "gate_open": mix(
            (0, voice(noise, 2000, 1200, 0.02)),
            (0.02, voice(REED, 147, 587, 0.17, gain=0.6, decay=0.6)),
            (0.02, voice(noise, 2500, 8000, 0.17, gain=0.35)),
        ),
        "gate_shut": mix(
            (0, voice(REED, 440, 147, 0.08, gain=0.5, decay=0.3)),
            (0.07, voice(triangle, 160, 55, 0.12, decay=1.5)),
            (0.07, voice(noise, 2800, 700, 0.07, gain=0.8, decay=2)),
        ),
    }


def interface() -> dict[str, Samples]:
    return {
        # Soft and low, since it repeats many times a second.
        "talk": mix((0, voice(triangle, 440, 415, 0.032)), (0, voice(REED, 440, 415, 0.02, gain=0.3))),
        # A till: the drawer, then the bell.
        "buy": mix(
            (0, voice(noise, 6000, 3000, 0.03)),
            (0.045, voice(noise, 9000, 6000, 0.04)),
            (0.09, melody(triangle, "F#6", 0.05, 0.3, gain=0.6)),
            (0.09, melody(triangle, "D7", 0.05, 0.26, gain=0.5)),
        ),
        "refuse": mix(
            *((at, voice(SQUARE, pitch, pitch * 0.96, 0.09, decay=0.3)) for at in (0, 0.12) for pitch in (220, 233))
        ),
        "medal": medal(),
    }


def sounds() -> dict[str, Samples]:
    return basics() | moves() | combat() | world() | studio() | interface()
