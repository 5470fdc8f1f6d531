"""The Eraser: a horseshoe magnet with a tape head for a face, and a core behind its jaw."""

import math

from image import Image, Sprites, grid, grids
from shapes import layers, paired, polar, slab, stroke

SKULL = grid("""
    .....kkkkkkkkkkkkkkkkkk.....
    ...kkwwwwww3kyOk333332kk....
    ..kwww333332kOok33333322kk..
    .kww33333332kkkk333333222k..
    .kw333333332kyOk3333333221k.
    kww333333332kOok33333332221k
    kw3333333333kkkk33333332221k
    kw3333333333333333333332221k
    kw3333333333333333333332221k
    kw3333333333333333333332221k
    k33333333333333333333332221k
    k33333333333333333333322221k
    k32233333333w21333333222211k
    k22222222222222222222222111k
    k21kkkkkkkkkkkkkkkkkkkkkk11k
    .kkkw3kw3kw3kw3kw3kw3kw3kkk.
    ...kwk.kk.kk.kk.kk.kk.kwk...
    ....k..................k....
""")

JAW = grid("""
    .k......................k.
    kwk.kk.kk.kk..kk.kk.kk.k3k
    kw3kw3kw3kw3kkw3kw3kw3k32k
    k33kkkkkkkkkkkkkkkkkkkk21k
    k233333333333333333222211k
    .k22222k1k2k1k2k1k222111k.
    ..kkkkkkkkkkkkkkkkkkkkkk..
""")

GLARE, FURY, SHUT, DIZZY, DEAD = grids("""
    kkk.......  kkk.......  ..........  ..kkkkk...  ..........
    kkkkkk....  kwkkk.....  kkk.......  .kyyyyyk..  .kk...kk..
    kwyykkkkk.  kwwwkkk...  .kkkkk....  kykkkkkyk.  ..kk.kk...
    kyyyyRRkkk  kewwwwkkkk  ...kkkkkkk  kykyyykyk.  ...kkk....
    .kOyyRRyk.  kReewwwek.  .kkkkk22..  kykkyyyk..  ..kk.kk...
    ..kkkkkk..  .kkkkkkk..  kkk22.....  .kykkkk...  .kk...kk..
""")

PLUG = grid("""
    .y.y.
    .O.O.
    33221
    32211
    .211.
""")

# The poles are marked with signs, which still read when the sprite is mirrored.
PLUS, MINUS = grids("""
    ..R..  .....
    ..R..  .....
    RRRRR  ttttt
    ..R..  .....
    ..R..  .....
""")

STAR, CRACK = grids("""
    ..y..  ..k..
    .ywy.  ..kk.
    ywwwy  .kk..
    .yyO.  kk.k.
    .O.O.  k...k
""")


def magnet(radius: float, height: int) -> Image:
    """An arch whose legs pinch inwards, wound with copper above each steel pole."""
    image = Image(54, height)
    rise = min(radius, height - 17)
    for y in range(height):
        for x in range(54):
            below = max(0, y - rise)
            dx, dy = x - 26.5, min(0, y + 0.5 - rise) * radius / rise
            reach = math.hypot(abs(dx) + min(below, height - rise - 9) ** 2 / 70, dy)
            across = (radius - reach) / 11
            up = height - 1 - y
            wound = 10 <= up <= 15
            if not -0.1 * wound <= across <= 1 + 0.1 * wound:
                continue
            # Round the bar off, by how far each part of it tilts towards the light.
            tilt = (1 - 2 * across) * -(dx * 0.75 + dy * 0.85) / math.hypot(dx, dy)
            ramp = "w321" if up < 8 else "kkkk" if up == 8 else "pVvK"
            if wound:
                ramp = "qyOo" if up % 2 else "ooBb"
            shade = (tilt < 0.52) + (tilt < -0.1) + (tilt < -0.58)
            image.put(x, y, ramp[max(shade, 2) if up == 0 else shade])
    return image.outlined()


def core(pulse: int, ramp: str) -> Image:
    image = slab(22, 16, "kKKk")
    for x, y, distance, angle in polar(22, 16):
        if distance < 5.6 + pulse * 0.5:
            image.put(x, y, ramp[(distance > 2.4 + pulse) + (distance > 4.3 + pulse * 0.5)])
        elif distance < 7.4 or abs(math.sin(angle)) < 0.15:
            image.put(x, y, ramp[3])
    return image.outlined()


def head(eye: Image, gape: int = 0, throat: Image | None = None) -> Image:
    frame = Image(28, 22 + gape)
    frame.rect(2, 14, 24, 4 + gape, "k")
    if throat:
        frame.stamp(layers(24, 4 + gape, (throat, 0, 0)), 2, 14)
    return frame.stamp(JAW, 1, 14 + gape).stamp(SKULL).stamp(paired(eye, 2), 3, 6)


def bolt(frame: Image, left: int, right: int, y: int, seed: int, keys: str) -> None:
    jags = (0, -2, 1, -1, 2, -2, 2, 0, 1, -2, 2)
    points = [(x, y + jags[(i + seed * 3) % len(jags)]) for i, x in enumerate(range(left, right + 1, 3))]
    stroke(frame, keys[1], *((px, py + 1) for px, py in points))
    stroke(frame, keys[0], *points)


def body(radius: float, height: int, lift: int, sway: int) -> Image:
    """The magnet, with its torn-out mains lead for a tail."""
    top = 54 - height - lift
    lead = stroke(Image(14, 20), "2", (13, 17), (6, 18), (3, 16), (2, 12), (2 + sway, 8), (2 + sway, 5))
    lead.stamp(PLUG, sway, 1)
    arch = magnet(radius, height)
    pole = min(x for x, y, _ in arch.pixels() if y == height) + 3
    arch.stamp(PLUS, pole, height - 6).stamp(MINUS, arch.width - pole - 5, height - 6)
    return layers(64, 56, (lead.outlined(), 0, top - 2), (arch, 4, top))


def idle(index: int) -> Image:
    lift, lag = (1, 2, 2, 1)[index], (1, 1, 2, 2)[index]
    frame = Image(64, 56)
    bolt(frame, 22, 43, 50 - lift, index, "wV")
    return frame.stamp(body(23, 44, lift, index // 2)).stamp(head(GLARE), 19, 17 - lag)


def windup(index: int) -> Image:
    frame = Image(64, 56)
    for y in (43, 49):
        bolt(frame, 22, 43, y, index + y, "wy" if index % 2 else "ye")
    arch = body(22, 47, 2, index % 2)
    frame.stamp(arch.recoloured("pVvK321", "wpVvqye") if index % 2 else arch.recoloured("321", "yeR"))
    for left in (0, 54):
        bolt(frame, left, left + 9, 40 + index * 7 % 12, index, "wy")
    return frame.stamp(head(FURY, 3, slab(24, 8, "eeRR")), 18 + index % 2, 11)


def slam(index: int) -> Image:
    radius, height = ((26, 35), (24, 40))[index]
    frame = body(radius, height, 0, 0).stamp(head((SHUT, FURY)[index]), 19, 29 - index * 6)
    sparks = Image(10, 14)
    for start, end in (((8, 12), (1, 12)), ((7, 10), (1, 5)), ((6, 6), (4, 1))):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        stroke(sparks, "wy"[index], middle if index else start, end)
    return frame.stamp(paired(sparks, 44), 0, 42)


def stunned(index: int) -> Image:
    frame = body(24, 37, 0, 0).recoloured("pV", "Vv")
    frame.stamp(head(DIZZY if index < 2 else DIZZY.mirrored(), 14, core(index % 2, "wuTt")), 18, 21)
    for star in range(3):
        angle = math.tau * (star + index / 4) / 3
        frame.stamp(STAR.outlined(), round(28 + math.cos(angle) * 15), round(9 + math.sin(angle) * 4))
    return frame


def dead(index: int) -> Image:
    frame = body(25, 32, 0, 0).recoloured("pVvyOq", "321cbd")
    frame.stamp(head(DEAD, 6, core(0, "211k")).recoloured("wyO", "3cB"), 18, 29)
    frame.stamp(CRACK, 14, 29).stamp(CRACK.mirrored(), 44, 27).stamp(CRACK, 37, 30)
    for x, y, size in (((24, 16, 5), (28, 6, 7), (44, 17, 4)), ((25, 12, 6), (31, 3, 5), (45, 13, 5)))[index]:
        frame.stamp(slab(size, size, "3221", size / 2, size / 2), x, y)
    return frame.stamp(STAR, *((11, 25), (49, 30))[index])


def sprites() -> Sprites:
    poses = ((idle, 4), (windup, 4), (slam, 2), (stunned, 4), (dead, 2))
    return {f"boss_{pose.__name__}": [pose(index) for index in range(count)] for pose, count in poses}
