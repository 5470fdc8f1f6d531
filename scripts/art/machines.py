"""The enemies that hold the ground: the gramophone turret, the rolling record and the amplifier guard."""

import math

from enemies import FOOT
from image import Image, Sprites, grid, grids
from shapes import layers, polar

HORN, INHALING, BULGING, BLARING = grids("""
    ..........qq..  ..............  ..............  ..........qww.
    .........qyrO.  ........qq....  ...qwwq...q...  .........qyRRy
    .......qqyrkrO  ......qqyrO...  ..qwwqyy.qrO..  ........qyRewy
    ....qqqyyyrkkO  ..qqqqyyykO...  .qwqyyyyyykO..  .....qqqyyewwy
    ..qqyyyyOyrkkO  .qwyyyyOykO...  .qyyyyyOOykO..  ..qqqyyyOyewwy
    .qyOOOOOOyrkrO  .yyOOOOOyro...  .yyyyOOOoyro..  .qyOOOOOOyRewO
    .yOo...ooOOro.  .yOOoo.oOo....  .OOOOOOo..o...  .yOo...ooOORRO
    .Oo......ooo..  ..Oo..........  ..ooooo.......  .Oo.......oOo.
""")

CASE = grid("""
    .kkkkkkkkkkkk.
    kpppVVVVVVVVvk
    kVvvvvvvvvvvKk
    kVvvvvvvvvvvKk
    kvKKKKKKKKKKKk
    kOokkkkkkkkOok
    .kk........kk.
""")

GLARE, SQUINT, RAGE = grids("""
    wykkvkkyw  kkkvvvkkk  wekkvkkew
    yyykvkyyy  vyykvkyyv  eeekvkeee
""")

# A sour note is all barbs, since a musical one would pass for a pickup.
NOTE = grids("""
    ...ke...  ek....ke
    ..kRek..  keRkkRek
    .kRwwRkk  .RewweR.
    eewkkwRk  .kwkkwk.
    kRwkkwee  .kwkkwk.
    kkRwwRk.  .RewweR.
    ..keRk..  keRkkRek
    ...ek...  ek....ke
""")

DROWSY, WATCHING, WIDE, CHARGING = grids("""
    ..pVVV..  ..pVVV..  ..eeee..  ..pVVV..
    .pVVVVv.  .pVVVVv.  .ewwwwR.  .kkVVVv.
    pVVVVVVv  pkkkkkkv  ewwwwwwR  pwwkkVVv
    VkkkkkkV  Vwwykkyv  ewwwkkwR  Vwyyykkv
    Vwyykkyv  Vwyykkyv  ewwwkkwR  Vyyykkyv
    VVyyyyvv  Vyyyyyyv  ewwwwwwR  Vyyykkyv
    .VVVVvv.  .VyyyOv.  .RwwwwR.  .VyyyOv.
    ..vvvv..  ..vvvv..  ..RRRR..  ..vvvv..
""")

AMPLIFIER = grid("""
    ....kkkkkkk.....
    ...k3w33322k....
    .kkk2kkkkk1kkkk.
    kw3ppVVVVVVVV32k
    k3kkkkkkkkkkkk1k
    kVkwk3k3k3kkekKk
    kVVVVVVVVVVvvvKk
    kVvkkkvvvvkkkvKk
    kVvwyykkvkkywvKk
    kVvvyyykvkyyyvKk
    kVvvvvvvvvvvvvKk
    kVk3232323232kKk
    kVk2K1K1K1K1KkKk
    kVk3121212121kKk
    kVk2K1K1K1K1KkKk
    k3vkkkkkkkkkkv2k
    k32KKKKKKKKKK21k
    .kkkkkkkkkkkkkk.
""")

BELL = grid("""
    .ooo.
    owqyo
    oqkkO
    oykkO
    oOOOo
    .ooo.
""")


def turret(horn: Image, eyes: Image, sink: int = 0) -> Image:
    return layers(16, 16, (horn.outlined(), 0, sink), (CASE, 0, 9), (eyes, 3, 11))


def roller(eye: Image, spin: float) -> Image:
    """The eye stays level while the sheen on the grooves turns."""
    record = Image(14, 14)
    for x, y, distance, angle in polar(14, 14):
        sheen = abs(math.cos(angle - spin))
        if distance < 7.15:
            ramp = "vVp" if distance > 6.2 else "K2w" if distance > 4.8 else "kK2"
            record.put(x, y, ramp[(sheen > 0.8) + (sheen > 0.96)])
    return record.stamp(eye, 3, 3).outlined()


def cymbal() -> Image:
    """Lathe rings and two wedges of glare round a raised bell."""
    image = Image(8, 18)
    for y in range(18):
        for x in range(8):
            dx, dy = (x - 3.5) / 4.1, (y - 8.5) / 9.2
            reach, glare = math.hypot(dx, dy), math.cos(math.atan2(dy, dx) - 1.0)
            if reach < 1:
                ramp = "Oyw" if reach < 0.72 else "oqw" if dx + dy < 0 else "ooO"
                image.put(x, y, ramp[(abs(glare) > 0.6) + (abs(glare) > 0.93)])
    return image.stamp(BELL, 2, 6).outlined()


def guard(back: tuple[int, int], front: tuple[int, int], bob: int, shield: int) -> Image:
    """Feet are (x, lift)."""
    return layers(
        24,
        24,
        (FOOT.recoloured("yO", "Oo"), front[0], 20 - front[1]),
        (AMPLIFIER, 1, 3 + bob),
        (FOOT, back[0], 20 - back[1]),
        (cymbal(), 14, 3 + shield),
    )


def sprites() -> Sprites:
    rest = math.tau / 8
    steps = (((2, 0), (12, 0), 1, 0), ((4, 2), (10, 0), 0, 1), ((6, 0), (9, 0), 1, 0), ((4, 0), (11, 1), 0, -1))
    return {
        "turret_idle": [turret(HORN, GLARE, sink) for sink in (0, 1)],
        "turret_fire": [turret(INHALING, SQUINT, 1), turret(BULGING, RAGE), turret(BLARING, RAGE)],
        "note": NOTE,
        "roller_idle": [roller(DROWSY, rest), roller(WATCHING, rest + 0.2)],
        "roller_alert": [roller(WIDE, rest - 0.5), roller(WIDE.recoloured("eR", "ye"), rest - 1.2)],
        "roller_roll": [roller(CHARGING, rest * index) for index in range(4)],
        "guard_walk": [guard(*step) for step in steps],
        "guard_idle": [guard((3, 0), (11, 0), bob, bob) for bob in (0, 1)],
    }
