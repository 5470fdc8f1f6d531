"""The reel-to-reel machine that records a take."""

import math

from friends import reel
from image import Image, Sprites, grid, grids
from shapes import layers

CABINET = grid("""
    .kkkkkkkkkkkkkkkkkk.
    kddddddddddddddddddk
    kd1111111111111111Bk
    kd1111111111111111Bk
    kd1111111111111111Bk
    kd1111111111111111Bk
    kd1d111111111111d1Bk
    kd11d111kkkk111d11Bk
    kd111ddd3w32ddd111Bk
    kdkkkkkkkkkkkkkkkkBk
    kdwwwwwwwwwwwwwww3Bk
    kdw333333333333332Bk
    kdw333333333333332Bk
    kdw333333333333332Bk
    kdw333333333333332Bk
    kdw333333333333332Bk
    kd3222222222222222Bk
    kcBBBBBBBBBBBBBBBBbk
    .kkkkkkkkkkkkkkkkkk.
    ..k21k........k21k..
""")

LAMP_OFF, LAMP_DIM, LAMP_ON = grids("""
    .kkkk.  .rrrr.  .RRRR.
    kRRrrk  rePeRr  RqwqeR
    kRrrrk  reeeRr  ReqeeR
    krrrak  rRRRRr  ReeeeR
    .kkkk.  .rrrr.  .RRRR.
""")

METER_OFF, METER_LOW, METER_HIGH = grids("""
    kkkkkkk  kkkkkkk  kkkkkkk
    knnnnnk  kqkqqek  kqqqkek
    kkknnnk  kyykyyk  kyykyyk
    kNNkNNk  kOOkOOk  kOOkOOk
    kkkkkkk  kkkkkkk  kkkkkkk
""")


def machine(spin: float, meter: Image, lamp: Image) -> Image:
    spool = reel(9, spin)
    return layers(22, 24, (CABINET, 1, 4), (spool, 0, 0), (spool, 11, 0), (meter, 4, 15), (lamp, 12, 15))


def sprites() -> Sprites:
    beats = ((METER_LOW, LAMP_ON), (METER_HIGH, LAMP_ON), (METER_HIGH, LAMP_DIM), (METER_LOW, LAMP_DIM))
    return {
        "recorder_idle": [machine(math.tau / 12, METER_OFF, LAMP_OFF)],
        "recorder_on": [machine(math.tau * index / 12, *beat) for index, beat in enumerate(beats)],
    }
