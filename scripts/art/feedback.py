"""Feedback: a flying monitor loudspeaker, with steel over its front and bare valves at its back. It faces right."""

from boss import CRACK
from image import Image, Sprites, grid, grids
from shapes import layers, slab

ARMOUR = grid("""
    kkkkkkkkk.......
    kwwwwwww3kk.....
    kw3333333w3k....
    kw1333333332k...
    kw33333333322k..
    kw33333333322k..
    kw333333333322k.
    kw333333333322k.
    kw333333333322k.
    kw333333333322k.
    kw333333333322k.
    kw333333333321k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k3222222222211k.
    k322222222211k..
    k321222222211k..
    k32222222111k...
    k211111111kk....
    kkkkkkkkkk......
""")

GLARE, FURY, DEAD = grids("""
    kkk.........  kkk.........  ............
    kkkkkk......  kkkkk.......  ...kk...kk..
    kwwykkkkk...  kwwwkkk.....  ....kk.kk...
    kwyyyyRkkkkk  kwwwwwkkkk..  .....kkk....
    kyyyyRRkRykk  kewwwwwwwkkk  ....kk.kk...
    .kOyyRRRRyk.  kReewwwweRk.  ...kk...kk..
    ..kkkkkkkk..  .kkkkkkkkk..  ............
""")

# The cone, from the side, behind the bars of its grille.
CONE = grid("""
    ...........kkkk.
    .........kkww3kk
    ......kkkww3k1wk
    ...kkkww333kKk3k
    kkkww333333kww3k
    kw333333333kKk3k
    k3322222222kKk3k
    k2222222222kw33k
    k2211111222kKk2k
    kkk11111111kKk2k
    ...kkk11111k332k
    ......kkk111k12k
    .........kk112kk
    ...........kkkk.
""")

VALVE = grid("""
    ...kkkkkkkkk
    .kkqwwwqyOk3
    kOyyeyeyyOk3
    kqyweweywOk2
    kOyyeyeyyOk2
    .kkOOOOOook1
    ...kkkkkkkkk
""")

JETS = grids("""
    k2211k  k2211k
    .kkkk.  .kkkk.
    .VwwV.  .VppV.
    .vppv.  ..VV..
    ..VV..  ......
""")

HOWLS = grids("""
    .....  ..w..
    w....  ...w.
    .w...  p..w.
    .w...  .p..w
    ..w..  .p..w
    ..w..  .p..w
    ..w..  .p..w
    ..w..  .p..w
    .w...  .p..w
    .w...  p..w.
    w....  ...w.
    .....  ..w..
""")


def glowing(index: int) -> Image:
    return VALVE.recoloured("yOoe", "qyOO") if index % 2 else VALVE


def loudspeaker(eye: Image, valves: list[Image], cone: Image, thrust: int = 0) -> Image:
    """`thrust` pushes the cone forward."""
    body = layers(40, 36, (slab(12, 24, "VvKK", 2, 2).outlined(), 9, 3))
    for index, valve in enumerate(valves):
        body.stamp(valve, 1 - index % 2, 5 + index * 7)
    for y in range(9, 24, 3):
        body.rect(14, y, 3, 1, "k")
    return body.stamp(ARMOUR, 18, 2).stamp(eye, 20, 6).stamp(cone, 20 + thrust, 14)


def flying(body: Image, index: int, left: int = 0, top: int = 0) -> Image:
    return layers(40, 36, *((JETS[index % 2], x + left, 29 + top) for x in (11, 20)), (body, left, top))


def idle(index: int) -> Image:
    valves = [glowing(index + row) for row in range(3)]
    return flying(loudspeaker(GLARE, valves, CONE), index, 1, (0, 1, 2, 1)[index])


def alert(index: int) -> Image:
    cone = CONE.recoloured("w321K", "wyeRy" if index else "qeRre")
    return flying(loudspeaker(FURY, [glowing(1)] * 3, cone, -1), index, index, 1)


def attack(index: int) -> Image:
    body = loudspeaker(FURY, [glowing(index)] * 3, CONE.recoloured("K", "w"), 1 - index)
    return flying(body, index, 0, 1).stamp(HOWLS[index], 37 - index * 2, 16)


def dead(index: int) -> Image:
    burnt = VALVE.recoloured("wqyOoe", "3211KK")
    body = loudspeaker(DEAD, [burnt] * 3, CONE).recoloured("Vv", "21").stamp(CRACK, 20, 25).stamp(CRACK, 13, 5)
    frame = layers(40, 36, (body, 1, 4))
    for x, y, size in (((4, 4, 4), (9, 0, 5)), ((3, 1, 5), (11, 2, 3)))[index]:
        frame.stamp(slab(size, size, "3221", size / 2, size / 2), x, y)
    return frame


def sprites() -> Sprites:
    poses = ((idle, 4), (alert, 2), (attack, 2), (dead, 2))
    return {f"feedback_{pose.__name__}": [pose(index) for index in range(count)] for pose, count in poses}
