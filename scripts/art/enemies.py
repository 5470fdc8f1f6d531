"""The walker, a grumpy loudspeaker whose cone is its mouth, and the helmet it can wear."""

from image import Image, Sprites, grid, grids

CABINET = grid("""
    .kkkkkkkkkkkk.
    kVppppppppppVk
    kvVkkVVVVVkkVk
    kvVwykkVkkywVk
    kvVyykVVVykyVk
    kvVVVVVVVVVVVk
    kvVVVVVVVVVVVk
    kvVVVVVVVVVVVk
    kvVVVVVVVVVVVk
    kvvVVVVVVVVVvk
    kKvvvvvvvvvvvk
    .kkkkkkkkkkkk.
""")

CONE, THUMP = grids("""
    ..kkkkk..  .kkkkkkk.
    .k1KKK1k.  k21KKK12k
    .kK1w2Kk.  k1K3w3K1k
    .kK222Kk.  k1K333K1k
    .k2KKK2k.  k32KKK23k
    ..kkkkk..  .kkkkkkk.
""")

FOOT = grid("""
    .kkk..
    kOyyk.
    koOOOk
    .kkkk.
""")

HELMET = grid("""
    .......kk.......
    ..k...kw3k...k..
    .kwk..kw3k..kwk.
    .kw3k.kw2k.kw2k.
    .kw2kkw332kk32k.
    .k332k3322k322k.
    kReeeeeeeeeeRRrk
    kkkkkkkkkkkkkkkk
""")


def pose(cone: Image, back: tuple[int, int], front: tuple[int, int]) -> Image:
    """Feet are (x, lift). The cabinet never bobs, because the helmet is drawn at a fixed height on top of it."""
    frame = Image(16, 16).stamp(FOOT.recoloured("yOo", "Ooc"), front[0], 12 - front[1])
    frame.stamp(CABINET, 1, 2).stamp(cone, 4, 7)
    return frame.stamp(FOOT, back[0], 12 - back[1])


def sprites() -> Sprites:
    steps = ((5, 0), (3, 0), (1, 0), (1, 1), (3, 2), (5, 1))
    walk = []
    for i, step in enumerate(steps):
        x, lift = steps[(i + 3) % 6]
        walk.append(pose(CONE if i % 3 else THUMP, step, (x + 5, lift)))
    return {
        "walker_walk": walk,
        "walker_idle": [pose(cone, (2, 0), (9, 0)) for cone in (CONE, THUMP)],
        "helmet": [HELMET],
    }
