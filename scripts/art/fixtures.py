"""What is built into a level: springs, ladders, lifts, signs and checkpoints."""

from image import Image, Sprites, grid, grids
from shapes import flipped, layers, slab, stroke
from tiles import SPIKES

PAD = grid("""
    .kkkkkkkkkkkkkk.
    kqwwqeeeeeeeeeRk
    keeRRRRRRRRRRrrk
    .kkkkkkkkkkkkkk.
""")

TURN, SPRING_BASE = grids("""
    ...kwwww3332k...  .kyyyOOOOOOOook.
    ....kk1122kk....  .kkkkkkkkkkkkkk.
""")

RUNG = grid("""
    .kPck......kPck.
    .kdckkkkkkkkdck.
    .kqcPqqPPPPdqck.
    .kdBccccccccdBk.
    .kdckkkkkkkkdck.
    .kdck......kdck.
    .kdck......kdck.
    .kdBk......kdBk.
""")

SIGN = grid("""
    ......kkkk......
    .kkkkkkPdkkkkkk.
    kqPPPPPPPPPPPPdk
    kP3dddddddddd3ck
    kPdbbbdbbdbbddck
    kPddddddddddddck
    kPdbbdbbbbddddck
    .kddddddddddddck
    kdcccccccccccBBk
    .kkkkkkkkkkkkkk.
    ......kBbk......
    ......kdck......
    ......kdck.k....
    ...kk.kdckkhk...
    ..khGkkdckhGk...
""")

CAPSTAN = grids("""
    .wRw.  .wwR.  .www.  .Rww.
    wwRw3  wwwRR  wwww3  RRww3
    wwkw3  wwkw3  RRkRR  wwkw3
    wwR33  RRw33  www33  wwwRR
    .3R3.  .R33.  .333.  .33R.
""")

TAPE_HEAD = grid("""
    kw332k
    k3yO1k
    k3221k
    k2111k
    .kkkk.
""")

ON_AIR = grid("""
    ..www.w..w..
    ..w.w.ww.w..
    ..w.w.w.ww..
    ..www.w..w..
    ............
    ..w..w.ww...
    .w.w.w.w.w..
    .www.w.ww...
    .w.w.w.w.w..
""")

STAND = grid("""
    ...kkkkkk...
    ...kyyOok...
    ....kkkk....
    ....kw2k....
    ....kw2k....
    ....kw2k....
    ...kkkkkk...
    ...k3w21k...
    ...kkkkkk...
    ....k32k....
    ....k32k....
    ....k32k....
    ..kkk32kkk..
    .k3ww33322k.
    k3222222211k
    kkkkkkkkkkkk
""")


def spring(height: int) -> Image:
    frame = Image(16, 16)
    top = 16 - height
    for y in range(top + 4, 14, 2):
        frame.stamp(TURN, 0, y)
    return frame.stamp(SPRING_BASE, 0, 14).stamp(PAD, 0, top)


def lift(index: int) -> Image:
    frame = Image(48, 8).stamp(slab(46, 5, "wyOo").outlined())
    frame.rect(1, 3, 46, 3, "K")
    for x in range(1, 47):
        frame.put(x, 2, "O")
        frame.put(x, 5, "P" if (x + index) % 4 == 0 else "c")
    frame.stamp(TAPE_HEAD, 21, 3)
    for x in (2, 39):
        frame.stamp(CAPSTAN[index].outlined(), x, 1)
    for x in (14, 32):
        frame.rect(x, 4, 2, 1, "uT"[index // 2])
    return frame


def checkpoint(glass: str, letters: str, rays: int) -> Image:
    frame = layers(16, 32, (STAND, 2, 16), (slab(14, 13, "3221").outlined(), 0, 3))
    frame.stamp(slab(14, 11, glass), 1, 5).stamp(ON_AIR.recoloured("w", letters), 2, 6)
    if rays:
        for x, lean in ((3, -1), (7, 0), (8, 0), (12, 1)):
            stroke(frame, "ey"[rays - 1], (x + lean * (rays - 1), 2 - rays + 1), (x + lean * rays, 2 - rays))
    return frame


def sprites() -> Sprites:
    glows = (("eRRr", "q", 0), ("OeeR", "w", 1), ("OeeR", "w", 2), ("eRRr", "w", 0))
    return {
        "spring": [spring(9)],
        "spring_bounce": [spring(height) for height in (6, 16, 13, 8)],
        "ladder": [layers(16, 16, (RUNG, 0, 0), (RUNG, 0, 8))],
        "spikes_down": [Image(16, 16).stamp(flipped(SPIKES))],
        "sign": [Image(16, 16).stamp(SIGN, 0, 1)],
        "lift": [lift(index) for index in range(4)],
        # Unlit glass is pale, because a dark pane is lost against the tower and the cavern.
        "checkpoint_off": [checkpoint("w332", "K", 0)],
        "checkpoint_on": [checkpoint(*glow) for glow in glows],
    }
