"""The cassette robot, posed from separate parts so that it stays on model in every frame."""

from image import Image, Sprites, grid, grids

BODY = grid("""
    .kkkkkkkkkkkkkk.
    kOqOOOOOOOOOOOek
    kOqwwwwwwwwwwqRk
    keTuuuuuuuuuTTRk
    keqqKKKKKKKKKqRk
    keqKKKKKKKKKKKRk
    keqKKKKKKKKKKKRk
    keqKKKKKKKKKKKRk
    kePKKKKKKKKKKKRk
    keeeeeeeeeeeeeRk
    keRRRrrrrrrrRRRk
    kRRRrOkOOOkOrRrk
    .kkkkkkkkkkkkkk.
""")

OPEN, UP, DOWN, HALF, SHUT, CROSSED = grids("""
    .ww.  .ww.  .ww.  ....  ....  w..w
    wwkw  wwkw  wwww  3333  ....  .ww.
    wwkw  wwww  wwkw  wwkw  wwww  .ww.
    .ww.  .ww.  .ww.  .ww.  ....  w..w
""")

BLASTER = grid("""
    .kkkkk.
    k3ww3uk
    k2332Tk
    .kkkkk.
""")

# Legs hang from the hip at column 4, and get their outline when they are placed.
STAND, REACH, PLANT, PUSH, KICK, TUCK, SWING, DANGLE = grids("""
    ....3....  ....3....  ....3....  ....3....  ....3....  ....3....  ....3....  ....3....
    ....3....  .....3..u  ....3....  ...3.....  .T33.....  ....3....  .....3...  ....3....
    ....3....  ......3uT  .....3...  ..3......  Tu.......  ..Tu.....  ....Tuu..  ....3....
    ...Tuu...  ......TT.  .....Tuu.  .Tu......  T........  ..TTT....  ....TTTT.  ...Tu....
    ...TTTT..  .........  .....TTTT  ..TT.....  .........  .........  .........  ....TT...
""")

# The loose end of the tape. Each drawing is rooted at the middle of its right edge.
TAPE_REST = grids("""
    .....  .....  .....
    .....  .....  .....
    .....  .....  .....
    ...dd  ..ddd  ...dd
    ..dc.  .dc..  .ddc.
    .dc..  .d...  dc...
    .d...  .c...  c....
    .cd..  cc...  .....
""")
TAPE_RUN = grids("""
    .....  .....  .....  .....
    .....  d....  .....  .....
    dd...  cd...  ..dd.  .dd..
    .cd.d  .cddd  .dccd  dccdd
    ..cdc  ...cc  dc...  ...cc
    .....  .....  .....  .....
    .....  .....  .....  .....
    .....  .....  .....  .....
""")
TAPE_FALL = grids("""
    .d...  ..d..
    .cd..  .dc..
    ..d..  .d...
    ..cdd  .cddd
    .....  .....
    .....  .....
    .....  .....
    .....  .....
""")


def pose(eye: Image, near: Image, far: Image, tape: Image, *, bob: int = 0, arm: int = 0, stance: int = 5) -> Image:
    """`bob` lowers the body, `arm` lowers the blaster, and `stance` is the distance between the hips."""
    frame = Image(24, 24)
    top = 7 + bob
    hip = 6 - stance // 2
    frame.stamp(tape.outlined("a"), -1, top - 2)
    frame.stamp(far.recoloured("3uT", "2Tt").outlined(), hip + stance, 17)
    frame.stamp(near.outlined(), hip, 17)
    frame.stamp(BODY, 4, top)
    frame.stamp(eye, 8, top + 5).stamp(eye, 13, top + 5)
    return frame.stamp(BLASTER, 16, top + 8 + arm)


def idle() -> list[Image]:
    beats = ((OPEN, 0, 0, 0), (OPEN, 0, 0, 1), (OPEN, 1, 0, 2), (OPEN, 1, 1, 1), (OPEN, 1, 0, 0), (OPEN, 0, 1, 0))
    return [pose(eye, STAND, STAND, TAPE_REST[tape], bob=bob, arm=arm, stance=6) for eye, bob, arm, tape in beats]


def run() -> list[Image]:
    cycle = (PLANT, STAND, PUSH, KICK, KICK, TUCK, SWING, REACH)
    bobs = (0, 1, 0, -1)
    return [
        pose(OPEN, leg, cycle[(i + 4) % 8], TAPE_RUN[i % 4], bob=bobs[i % 4], stance=2) for i, leg in enumerate(cycle)
    ]


def sprites() -> Sprites:
    hurt = pose(CROSSED, KICK, REACH, TAPE_FALL[0], arm=-2)
    return {
        "hero_idle": idle(),
        "hero_run": run(),
        "hero_jump": [pose(UP, PUSH, SWING, tape, bob=-1, arm=-1) for tape in TAPE_REST[:2]],
        "hero_fall": [pose(DOWN, DANGLE, REACH, tape, bob=-1, arm=-2) for tape in TAPE_FALL],
        "hero_hurt": [hurt, hurt.recoloured("OeRr", "wwPe")],
    }
