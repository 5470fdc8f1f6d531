"""The enemies that come through the air: the moth, the hopping metronome and the dropping microphone."""

from image import Image, Sprites, grid, grids
from shapes import layers, paired, stroke

WINGS = grids("""
    pp....  ......  ......  ......
    pwp...  ......  ......  ......
    ppVp..  ......  ......  ppp...
    pVwVV.  pppp..  ......  pwpp..
    .VVVV.  pwVVV.  ......  pVwVV.
    .VVVv.  pVwVv.  ...p..  .VVVv.
    ..vvv.  VVVvv.  ..pV..  ..vvv.
    ..pVv.  .vvvv.  .ppVv.  .pVVv.
    ..Vv..  .pVVv.  ppVVv.  .VVv..
    ......  .VVv..  pVwVv.  ......
    ......  ......  pVVv..  ......
    ......  ......  VVv...  ......
    ......  ......  Vv....  ......
""")

MOTH = grid("""
    ..qk..kq..
    ..kqkkqk..
    ...kkkk...
    ..kVVVvk..
    .kkkVvkkk.
    .kwykkywk.
    .kyyvvyyk.
    .kkvvvvkk.
    .kwwwwwmk.
    ..kwmwmk..
    ..kvvvvk..
    ...kVvk...
    ....kk....
""")

# The moth is never without a stolen length of tape.
LOOT = grids("""
    ..dc.  ..dc.
    ..dc.  .dc..
    ddc..  .dc..
""")

METRONOME, SQUASHED = grids("""
    .....kkkk.....  ..............
    ....kppVvk....  ..............
    ....kpVVvk....  ....kkkkkk....
    ...kpVVVvvk...  ...kpppVVvk...
    ...kkkVVvkk...  ..kpVVVVvvvk..
    ..kVwykVkywk..  .kpkkkVvkkkvk.
    ..kVyyyVyyyk..  .kVweekkeewvk.
    .kpVVVVvvvvKk.  kpVVVVVvvvvvKk
    .kVvvvvvvvKKk.  kVvvkwwwwwkvKk
    ..kkkkkkkkkk..  .kkkkkkkkkkkk.
""")

COIL, STRETCHED, FLAT = grids("""
    ..........  ..kwwkk...  ..........
    ..........  ...kk33k..  ..........
    .kww3kkk..  ..kwwkk...  ..........
    ..kkkw33k.  ...kk33k..  ..........
    .kww3kkk..  ..kwwkk...  .kwww332k.
    .kkyyOOok.  ..kyyOok..  .kyyyOOok.
    ..kkkkkk..  ...kkkk...  .kkkkkkkk.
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


def moth(wing: Image, bob: int, tape: Image) -> Image:
    wings = paired(wing, 2).outlined()
    return layers(16, 16, (wings, 0, 0), (tape.outlined("a"), 4, 11), (MOTH, 3, bob))


def hopper(body: Image, coil: Image, top: int, swing: int, shake: int = 0) -> Image:
    tip = (7 + shake + swing, max(1, top + (body is SQUASHED) - 1))
    needle = stroke(Image(16, 16), "w", (7 + shake, tip[1] + 4), tip)
    needle.stamp(grid("yy\nOo"), tip[0] - (swing < 0), tip[1])
    return layers(16, 16, (needle.outlined(), -1, -1), (coil, 3, 9), (body, 1 + shake, top))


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
        "moth_fly": [moth(wing, (1, 1, 0, 0)[i], LOOT[i // 2]) for i, wing in enumerate(WINGS)],
        "hopper_idle": [hopper(METRONOME, COIL, 1, -4), hopper(METRONOME, COIL, 1, 5)],
        "hopper_crouch": [hopper(SQUASHED, FLAT, 4, -3), hopper(SQUASHED, FLAT, 4, 4, 1)],
        "hopper_jump": [hopper(METRONOME, STRETCHED, 0, -5)],
        "dropper_idle": [dropper(eye) for eye in (ASLEEP, PEEKING)],
        "dropper_alert": [dropper(STARING, -1, angry=True), dropper(STARING, 1, angry=True)],
        "dropper_fall": [falling(index) for index in range(2)],
    }
