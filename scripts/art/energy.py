"""The charged shot with its build-up, and the boss's shock wave and explosion."""

import math

from image import Image, Sprites, disc_points, grids
from shapes import polar, stroke

BIG_SHOT = grids("""
    ................  .......ttttt....  ................
    .......ttttt....  ..tT.ttTTuuutt..  .u.....ttttt....
    .u..tttTTuuutt..  ....tTTuuwwwuut.  .....ttTTuuutt..
    ...tTTTuuwwwuut.  .....ttTuwwwwwt.  ..tttTTuuwwwuut.
    .....ttTuwwwwwt.  .ttttTTuwwwwwwut  .tTTuuuuwwwwwwt.
    ..tttTuuwwwwwwut  tTTuuuuwwwwwwwwt  ...tttTuuwwwwwut
    ttTTuuwwwwwwwwwt  .tttTuuwwwwwwwwt  ..ttTTuwwwwwwwwt
    TuuuwwwwwwwwwwwT  u..tTuwwwwwwwwwT  tTTuuuwwwwwwwwwT
""")

WAVE = grids("""
    ......wwww....  .....www......  ..p....www....
    ....ppppwww...  .p.ppwwwww....  .....ppwwww...
    .p...VVppwww..  ....VVppwww...  ....VVVppwww..
    .......VVpww..  ......VVpwww..  .......VVpww..
    .......vVppww.  .......VVpww..  p......vVppww.
    ........VVpww.  .......vVppww.  ........VVpww.
    ...pw...vVpwww  ........VVpww.  ....pw..vVpwww
    ....pw..vVpwww  ..pw....vVpwww  .....pw.vVpwww
    ....Vpw.VVpwww  ...pw...vVpwww  .....VpvVVpwww
    p...VpwvVppwww  ...Vpw.vVppwww  .pw..VpvVppwww
    .w.vVpvVVpwwww  ...VpwvVVpwwww  ..pwvVvVVpwwww
    .pvVVVVVppwwwp  p.vVVVVVppwwwp  ..VVVVVVppwwwp
    vVVVppppwwwwpV  vVVVppppwwwwpV  vVVVppppwwwwpV
""")

# Angle, distance and size, all uneven so that the explosion never settles into a ring.
BILLOWS = (
    (4.7, 0.9, 1.0),
    (3.8, 1.1, 0.6),
    (5.7, 1.05, 0.8),
    (2.9, 0.85, 1.0),
    (0.1, 0.6, 0.7),
    (2.0, 1.1, 0.55),
    (0.9, 0.9, 0.95),
    (4.0, 0.35, 0.7),
    (1.9, 0.45, 0.8),
)


def big_shot(half: Image) -> Image:
    frame = Image(16, 16).stamp(half)
    frame.rows[8:] = [row[:] for row in reversed(half.rows)]
    return frame


def charging(index: int) -> Image:
    frame = Image(32, 32)
    for spark in range(7):
        age = (index + (0, 3, 1, 4, 2, 5, 3)[spark]) % 6
        angle = math.tau * spark / 7 + 0.3
        head, tail = 14.5 - age * 1.3, min(15, 14.5 - age * 1.3 + (0, 2, 3, 4, 3, 1)[age])
        (hx, hy), end = ((15.5 + math.cos(angle) * r, 15.5 + math.sin(angle) * r) for r in (head, tail))
        stroke(frame, "T", (hx, hy), end)
        if 1 < age < 5:
            frame.disc(round(hx), round(hy), 2, "t")
        frame.disc(round(hx), round(hy), 1.5 if 1 < age < 5 else 1, "u" if age else "T")
        frame.put(round(hx), round(hy), "w")
    return frame


def charged(index: int) -> Image:
    frame = Image(32, 32)
    for x, y, distance, angle in polar(32, 32):
        # Three comets chase each other round a thin ring.
        swell = (angle * 3 / math.tau - index / 4) % 1
        off = abs(distance - 13.4 - index % 2 * 0.3)
        if off < 0.5 + swell * 0.9:
            frame.put(x, y, "w" if swell > 0.55 and off < 0.8 else "u")
        elif distance > 13.4 and off < 1.3 + swell * 0.9:
            frame.put(x, y, "T")
    return frame


def flash(radius: float) -> Image:
    frame = Image(30, 30)
    for x, y, distance, angle in polar(30, 30):
        edge = radius * (0.55 + 0.45 * abs(angle * 8 / math.tau % 1 - 0.5) * 2)
        if distance < edge:
            frame.put(x, y, "w" if distance < edge - 2 else "y")
    return frame.outlined("e")


def fireball(spread: float, radius: float, ramp: str, core: float) -> Image:
    """Billows that cool from fire to smoke as they part."""
    frame = Image(30, 30)
    for angle, far, size in BILLOWS:
        cx, cy = 14.5 + math.cos(angle) * spread * far, 14.5 + math.sin(angle) * spread * far
        reach = radius * size
        for x, y in disc_points(cx, cy, reach):
            lit = math.hypot(x - cx + reach / 4, y - cy + reach / 3) / reach
            frame.put(x, y, ramp[(lit > 0.55) + (lit > 0.95)])
    if core:
        frame.disc(14.5, 14.5, core + 1.3, "y")
        frame.disc(14, 14, core, "w")
    frame = frame.outlined(ramp[3])
    for angle in (0.5, 1.5, 2.3, 3.3, 4.2, 5.4) if radius > 3 else ():
        ends = ((15.5 + math.cos(angle) * r, 15.5 + math.sin(angle) * r) for r in (spread + 4, spread + radius + 2))
        stroke(frame, "y", *ends)
    return frame


def sprites() -> Sprites:
    stages = (
        (6.5, 6, "wyOR", 6),
        (8.5, 6.2, "yOer", 4),
        (10, 5, "OeRr", 0),
        (11.3, 3.6, "e21K", 0),
        (12.5, 2, "321K", 0),
    )
    return {
        "charging": [charging(index) for index in range(6)],
        "charged": [charged(index) for index in range(4)],
        "big_shot": [big_shot(half) for half in BIG_SHOT],
        "wave": [Image(16, 16).stamp(crest.outlined(), 0, 2) for crest in WAVE],
        "blast": [flash(9), flash(15.5), *(fireball(*stage) for stage in stages)],
    }
