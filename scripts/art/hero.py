"""The cassette robot, posed from separate parts so that it stays on model in every frame."""

from image import Image, Sprites, grid, grids

BODY = grid("""
    .kkkkkkkkkkkkkk.
    kOqOOOOOOOOOOOek
    kOqwwwwwwwwwwqRk
    keTTTTTTTTTTTTRk
    keqKKKKKKKKKKKRk
    keKKKKKKKKKKKKRk
    keKKKKKKKKKKKKRk
    keKKKKKKKKKKKKRk
    kePKKKKKKKKKKKRk
    keeeeeeeeeeeeeRk
    kRRRRrrrrrrRRRrk
    .kkkkkkkkkkkkkk.
""")

OPEN, UP, DOWN, WINCE = grids("""
    .www.  .www.  .www.  ww...
    wwkkw  wwkkw  wwwww  .www.
    wwkkw  wwkkw  wwkkw  ...ww
    wwwww  wwwww  wwkkw  .www.
    .333.  .www.  .333.  ww...
""")

# While the hero runs, a glint circles each reel.
SPINNING = grids("""
    .uuw.  .www.  .www.  .www.
    wwkkw  wwkku  wwkkw  uwkkw
    wwkkw  wwkku  wwkkw  uwkkw
    wwwww  wwwww  wwwww  wwwww
    .333.  .333.  .3TT.  .333.
""")

BLASTER = grid("""
    ..kkkk.
    .kuukwk
    kTTTk3k
    kttTk2k
    .kkkkk.
""")

# Legs hang from the hip at column 5, and get their outline when they are placed.
STAND, REACH, PLANT, PUSH, KICK, TUCK, SWING, DANGLE = grids("""
    .....3.....  .....3.....  .....3.....  .....3.....  .....3.....  .....3.....  .....3.....  .....3.....
    .....3.....  ......3...u  .....3.....  ....3......  .Tu33......  ....3......  ......3....  .....3.....
    .....3.....  .......3uuT  ......3....  ...3.......  Tuu........  ..Tuu......  ......Tuu..  .....3.....
    ....Tuu....  ........TT.  ......Tuu..  .Tuu.......  TT.........  ..TTT......  ......TTTT.  ....Tuu....
    ....TTTT...  ...........  ......TTTT.  ..TTT......  ...........  ...........  ...........  .....TT....
""")

# A slack loop of tape, rooted behind the top back corner of the shell.
TAPE_REST = grids("""
    .........  .........  .........
    .........  .........  .........
    ..aaa....  .........  .........
    .adcca...  .aaaa....  .........
    ada.aca..  addcca...  .aaaa....
    aca..aca.  aca.aca..  addcca...
    .acaa....  aca......  aca......
    ..acB....  .acBB....  aca......
    ...aa....  ..aaa....  .acBB....
    .........  .........  ..aaa....
""")
TAPE_RUN = grids("""
    .........  .........  .........  .........
    .........  .........  .........  .........
    .aaa.....  .........  .........  ..aaa....
    addcaa...  .aaaaa...  ...aaa...  .addca...
    acaacca..  adddcca..  .aadcca..  adaaaca..
    aca.aaca.  acaaaaca.  addaaaca.  aca..aca.
    .acaa....  .acaa....  acaaa....  .acaa....
    ..acB....  ..acB....  .accB....  ..acB....
    ...aa....  ...aa....  ..aaa....  ...aa....
    .........  .........  .........  .........
""")
TAPE_FALL = grids("""
    ..aaa....  ...aaa...
    .addca...  ..addca..
    ada.aca..  .ada.aca.
    aca.aca..  .aca.aca.
    .acaaca..  .acaaca..
    ..acaca..  ..acaca..
    ...aa....  ...aa....
    .........  .........
    .........  .........
    .........  .........
""")


def pose(eye: Image, near: Image, far: Image, tape: Image, *, bob: int = 0, arm: int = 0, stance: int = 5) -> Image:
    """`bob` lowers the body, `arm` lowers the blaster, and `stance` is the distance between the hips."""
    frame = Image(24, 24)
    top = 7 + bob
    hip = 5 - stance // 2
    frame.stamp(tape, 0, top - 6)
    frame.stamp(far.recoloured("3uT", "2Tt").outlined(), hip + stance, 17)
    frame.stamp(near.outlined(), hip, 17)
    frame.stamp(BODY, 4, top)
    frame.stamp(eye, 7, top + 4).stamp(eye.mirrored() if eye is WINCE else eye, 13, top + 4)
    return frame.stamp(BLASTER, 17, top + 7 + arm)


def idle() -> list[Image]:
    # The tape and the blaster follow the body a frame late.
    beats = ((0, 0, 0), (0, 0, 0), (1, -1, 0), (1, 0, 1), (1, 0, 2), (0, 1, 1))
    return [pose(OPEN, STAND, STAND, TAPE_REST[tape], bob=bob, arm=arm, stance=6) for bob, arm, tape in beats]


def run() -> list[Image]:
    legs = (PLANT, STAND, PUSH, KICK, KICK, TUCK, SWING, REACH)
    bobs = (0, 1, 0, -1)
    return [
        pose(SPINNING[i % 4], leg, legs[(i + 4) % 8], TAPE_RUN[i % 4], bob=bobs[i % 4], stance=2)
        for i, leg in enumerate(legs)
    ]


def sprites() -> Sprites:
    hurt = pose(WINCE, KICK, REACH, TAPE_FALL[0], arm=1)
    return {
        "hero_idle": idle(),
        "hero_run": run(),
        "hero_jump": [pose(UP, DANGLE, TUCK, tape, bob=-1, stance=7) for tape in TAPE_REST[1:]],
        "hero_fall": [
            pose(DOWN, leg, REACH, tape, bob=-1, arm=-1) for leg, tape in zip((PUSH, TUCK), TAPE_FALL, strict=True)
        ],
        "hero_hurt": [hurt, hurt.recoloured("OeRr", "qyOe")],
    }
