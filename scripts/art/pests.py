"""The enemies that come through the air: the moth, the hopping metronome and the dropping microphone."""

from image import Image, Sprites, grid, grids
from shapes import layers, paired, stroke

WINGS = grids("""
    ppp....  .......  .......  .......
    pVVp...  .......  .......  .......
    pVVVV..  .......  .......  pppp...
    pVVVVV.  pppp...  .......  pVVVV..
    .VVVVV.  pVVVVV.  .......  pVVVVV.
    .VVVVv.  pVVVVV.  ...pVV.  .VVVVV.
    ..vVvv.  VVVVVV.  ..pVVV.  .vVVvv.
    ...vvv.  .vvvvv.  .pVVVV.  ..vvvv.
    ...VVv.  ...vvv.  pVVVVV.  ...VVv.
    ...Vv..  ..VVVv.  pVVVVv.  ...VVv.
    .......  ..VVv..  pVVVv..  .......
    .......  .......  VVvv...  .......
    .......  .......  vvv....  .......
""")

MOTH = grid("""
    .kk..kk.
    .kpkkpk.
    ..kkkk..
    .kKKKKk.
    kyKKKKyk
    kwyKKywk
    .kKKKKk.
    ..kKKk..
    ..kvvk..
    ..kKKk..
    ..kvvk..
    ...kk...
""")

METRONOME, SQUASHED = grids("""
    ......kkk......  ...............
    .....kpVvk.....  ......kkk......
    .....kpKvk.....  .....kpVvk.....
    ....kpKKKvk....  ....kpKKKvk....
    ....kpKKKvk....  ....kpKKKvk....
    ...kpKKKKKvk...  ...kpKKKKKvk...
    ...kpKKKKKvk...  ..kpVKKKKKVvk..
    ..kpkkVVVkkvk..  ..kpkkVVVkkvk..
    ..kVwykVkywvk..  .kpVwwkVkwwVvk.
    .kpVyyyVyyyVvk.  kpVVeeeVeeeVVvk
    .kVvvvvvvvvvKk.  kVvvvvvvvvvvvKk
    ..kkkkkkkkkkk..  .kkkkkkkkkkkkk.
""")

COIL, STRETCHED, FLAT = grids("""
    .........  .........  .........
    .kwww33k.  ..kww3k..  .........
    ..kk1kk..  ...kk2k..  .........
    .kwww33k.  ..kww3k..  kwwww333k
    ..kkkkk..  ...kkk...  .kkkkkkk.
""")

ARM = grid("""
    .......
    ......w
    ....qy.
    ....yO.
    ..ww...
    .ww....
    yw.....
""")

# The microphone hangs head down.
MICROPHONE = grid("""
    .....pVvK.....
    .....pVvK.....
    .....pVvK.....
    ....qyyOOo....
    ....w3w322....
    .w.w3w32321.3.
    ..wpVVVVvvv2..
    ...VvvvvvvK...
    ww3VvvvvvvK233
    ...VvvvvvvK...
    ...w3w32321...
    ..ww23212133..
    .ww...w3...33.
    ......w3......
""")

CLAMP = grid("""
    k3w32
    .kkkk
""")

ASLEEP, PEEKING, STARING, DIVING = grids("""
    ....  ....  www.  k...
    kkk.  kkk.  wkw.  wykk
    yyy.  wyk.  www.  yyy.
""")


def moth(wing: Image, bob: int) -> Image:
    return layers(16, 16, (paired(wing).outlined(), 0, 0), (MOTH, 4, bob))


def hopper(body: Image, coil: Image, top: int, swing: int) -> Image:
    """The arm's outline goes behind the body, so that it does not cut up the scale."""
    arm, left = (ARM, 7) if swing > 0 else (ARM.mirrored(), 1)
    return layers(16, 16, (coil, 3, 11), (arm.outlined(), left - 1, top - 1), (body, 0, top), (arm, left, top))


def dropper(eye: Image, shake: int = 0, *, angry: bool = False, hanging: bool = True) -> Image:
    body = MICROPHONE.recoloured("pVvKw321", "eRrrOeRr") if angry else MICROPHONE
    frame = layers(16, 16, (body.outlined(), shake, 0), (paired(eye), 4 + shake, 7))
    return frame.stamp(paired(CLAMP), 3, 0) if hanging else frame


def falling(index: int) -> Image:
    frame = dropper(DIVING, hanging=False)
    for x, length in ((2, 2 - index), (13, 1 + index)):
        stroke(frame, "w", (x, 0), (x, length))
    frame.rect(7, 0, 2, 1, "yw"[index])
    return frame


def sprites() -> Sprites:
    return {
        "moth_fly": [moth(wing, bob) for wing, bob in zip(WINGS, (2, 2, 1, 1), strict=True)],
        "hopper_idle": [hopper(METRONOME, COIL, 0, swing) for swing in (-1, 1)],
        "hopper_crouch": [hopper(SQUASHED, FLAT, 2, swing) for swing in (-1, 1)],
        "hopper_jump": [hopper(METRONOME, STRETCHED, 0, -1)],
        "dropper_idle": [dropper(eye) for eye in (ASLEEP, PEEKING)],
        "dropper_alert": [dropper(STARING, -1, angry=True), dropper(STARING, 1, angry=True)],
        "dropper_fall": [falling(index) for index in range(2)],
    }
