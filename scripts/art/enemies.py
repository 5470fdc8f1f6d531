"""The walker, a grumpy loudspeaker whose cone is its mouth, and the helmet it can wear."""

from image import Image, Sprites, grid, grids

CABINET = grid("""
    .kkkkkkkkkkkk.
    kpppVVVVVVVVVk
    kVvwykkvkkywvk
    kVvyyykvkyyyvk
    kVvvvvvvvvvvvk
    kVvvvvvvvvvvvk
    kVvvvvvvvvvvvk
    kVvvvvvvvvvvvk
    kVvvvvvvvvvvvk
    kVvvvvvvvvvvKk
    kvKKKKKKKKKKKk
    .kkkkkkkkkkkk.
""")

CONE, THUMP = grids("""
    ...www...  ..wwww3..
    ..wkkk3..  .wkkkkk3.
    .wkK1Kk3.  wkK1w1Kk3
    .3kK3Kk2.  3kK232Kk2
    ..3kkk2..  .3kkkkk2.
    ...222...  ..32222..
""")

FOOT = grid("""
    .kkk..
    kOyyk.
    koOOOk
    .kkkk.
""")

HELMET = grid("""
    .......kk.......
    ..k...kwwk...k..
    .kwk..kw3k..kwk.
    .kwk.kww32k.kwk.
    kww2kkw332kkww2k
    kw321k3322k3321k
    kReeeeeeeeeeRRrk
    .kkkkkkkkkkkkkk.
""")


def pose(cone: Image, back: tuple[int, int], front: tuple[int, int]) -> Image:
    """Feet are (x, lift). The cabinet never bobs, so that a helmet can sit at a fixed height on top of it."""
    frame = Image(16, 16).stamp(CABINET, 1, 2)
    for x, lift in (front, back):
        frame.stamp(FOOT, x, 12 - lift)
    return frame.stamp(cone, 4, 7)


def sprites() -> Sprites:
    steps = ((2, 0), (1, 0), (0, 0), (0, 1), (1, 2), (2, 1))
    walk = []
    for i, step in enumerate(steps):
        x, lift = steps[(i + 3) % 6]
        walk.append(pose(CONE if i % 3 else THUMP, step, (x + 8, lift)))
    return {
        "walker_walk": walk,
        "walker_idle": [pose(cone, (1, 0), (10, 0)) for cone in (CONE, THUMP)],
        "helmet": [HELMET],
    }
