"""The hero's dash, wall slide, climb and cheer, posed from the same parts as its other frames."""

from hero import (
    BLASTER,
    BODY,
    DANGLE,
    KICK,
    OPEN,
    PUSH,
    REACH,
    STAND,
    TAPE_FALL,
    TAPE_REST,
    TUCK,
    UP,
)
from image import Image, Sprites, grid, grids
from paint import fill
from shapes import layers, leaning, stroke, turned

FIERCE_LEFT, FIERCE_RIGHT, GLAD = grids("""
    ww...  ...ww  .....
    wwww.  .wwww  .www.
    wwkkw  wwkkw  wwwww
    wwkkw  wwkkw  ww.ww
    .333.  .333.  w...w
""")

# Side B.
BACK = grid("""
    .kkkkkkkkkkkkkk.
    kOqOOOOOOOOOOOek
    kOqwwwwwwwwwwqRk
    keTTTTTTTTTTTTRk
    keqqqqqqqqqqqPRk
    keqq1KKbbKK1qPRk
    keqqK3KccK3KqPRk
    keqq1KKbbKK1qPRk
    kePPPPPPPPPPPPRk
    keeeeRRRRRReeeRk
    kRRRRrkrrkrRRRrk
    .kkkkkkkkkkkkkk.
""")

TAPE_TAUT = grids("""
    ..aaaa....  .aaa......
    .adddcaaa.  adddaaaaa.
    adaaaaccca  acaadcccca
    .acccaaaa.  .accaaaaa.
    ..aaa.....  ..aa......
""")

HAND, BOOT, BRACED = grids("""
    .uu.  .3..  3...u
    uuuT  .3..  .3.uT
    TTTt  .3..  ..3uT
    .3..  .3..  ...TT
    .3..  uuT.  .....
    .3..  TTt.  .....
""")

ELBOW = grid("""
    .3
    .3
    3.
""")

TWINKLE = grids("""
    .....  ..y..  ..O..
    ..y..  ..w..  .....
    .ywy.  ywwwy  O...O
    ..y..  ..w..  .....
    .....  ..y..  ..O..
""")


def torso(eye: Image) -> Image:
    return layers(16, 12, (BODY, 0, 0), (eye, 3, 4), (eye, 9, 4))


def far(leg: Image) -> Image:
    return leg.recoloured("3uT", "2Tt").outlined()


def dash(index: int) -> Image:
    frame = Image(24, 24)
    for y, start, end in (((13, 0, 3), (16, 1, 3)), ((12, 1, 4), (15, 0, 2)))[index]:
        stroke(frame, "u", (start, y), (end, y)).put(end, y, "w")
    frame.stamp(TAPE_TAUT[index], 0, 5).stamp(far((PUSH, TUCK)[index]), 5, 17).stamp(KICK.outlined(), 0, 18)
    # The eyes go on after the lean, which would otherwise cut through them.
    frame.stamp(leaning(BODY, 4), 4, 8).stamp(FIERCE_LEFT, 8, 12).stamp(FIERCE_RIGHT, 14, 12)
    return frame.stamp(BLASTER, 17, 16)


def trail() -> Image:
    """The dash in flat white, for the game to tint."""
    frame = Image(24, 24)
    fill(frame, ((x, y) for x, y, _ in dash(0).pixels()), "w")
    return frame


def wall(index: int) -> Image:
    frame = layers(
        24,
        24,
        (TAPE_FALL[index], 2, 0),
        (HAND.outlined(), 14, 1 + index),
        (far(BRACED), 13, 16),
        (BRACED.outlined(), 10, 18),
        (torso(OPEN.mirrored()), 3, 6),
        (BLASTER.mirrored(), 0, 14 - index),
    )
    for x, y, key in (((18, 0, "y"), (19, 16, "w")), ((17, 0, "w"), (19, 14, "y")))[index]:
        frame.put(x, y, key)
    return frame


def climb(reach: int, tape: Image) -> Image:
    """`reach` raises the left hand and the right foot, and lowers the other two."""
    top = 7 if reach else 6
    return layers(
        24,
        24,
        (HAND.outlined(), 4, 2 - reach),
        (turned(BLASTER), 15, 2 + reach),
        (BOOT.outlined(), 7, 15 + reach // 2),
        (BOOT.outlined(), 12, 15 - reach // 2),
        (tape, 0, top - 3),
        (BACK, 4, top),
    )


def cheer(bob: int, eye: Image, near: Image, other: Image, tape: Image, twinkle: int | None) -> Image:
    top, lift = 7 + bob, -2 if bob < -1 else 0
    frame = layers(
        24,
        24,
        (tape, 0, top - 6),
        (far(other), 8, 17 + lift),
        (near.outlined(), 2, 17 + lift),
        (torso(eye), 4, top),
    )
    if twinkle is None:
        return frame.stamp(BLASTER, 17, top + 6)
    frame.stamp(ELBOW.outlined(), 19, top + 3)
    return frame.stamp(turned(BLASTER), 19, top - 3).stamp(TWINKLE[twinkle], 13, 0)


def sprites() -> Sprites:
    beats = (
        (2, GLAD, STAND, STAND, TAPE_REST[0], None),
        (-1, UP, DANGLE, DANGLE, TAPE_REST[2], 0),
        (-2, GLAD, KICK, REACH, TAPE_REST[1], 1),
        (-2, GLAD, PUSH, REACH, TAPE_REST[0], 2),
        (-1, GLAD, DANGLE, DANGLE, TAPE_FALL[0], 0),
        (0, GLAD, STAND, STAND, TAPE_FALL[1], 1),
    )
    return {
        "hero_dash": [dash(index) for index in range(2)],
        "hero_trail": [trail()],
        "hero_wall": [wall(index) for index in range(2)],
        "hero_climb": [climb(reach, TAPE_REST[tape]) for reach, tape in ((2, 0), (0, 1), (-2, 0), (0, 2))],
        "hero_win": [cheer(*beat) for beat in beats],
    }
