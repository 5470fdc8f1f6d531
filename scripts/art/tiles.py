"""Blocks and hazards."""

from image import Image, Sprites, grid, grids

BRICK, PRIZE, PRIZE_USED = grids("""
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.
    kPPPPPPddbPPPddk  kwwwqqqqqqqqqqyk  k33333333333332k
    kPdddddocbPddock  kwyyyyyyyyyyyyOk  k3KKKKKKKKKKKK1k
    kddoddoocbddoock  kwyyyyyyyyyyyyOk  k3K11111111111Kk
    kccccccBBbcccBBk  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kbbbbbbbbbbbbbbk  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kPPdbPPPPPPddbdk  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kddcbPddddddcbok  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kdocbddddodocbok  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kcBBbccccccBBbBk  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kbbbbbbbbbbbbbbk  kqyyyyyyyyyyyyOk  k3K12222222222Kk
    kPPPPddbPPPPPddk  kqyyyyyyyyyyyOOk  k3K12222222222Kk
    kddddocbPddddock  kyOOOOOOOOOOOOOk  k3K12222222222Kk
    kdodoocbddodoock  koooooooooooooRk  k2133333333333Kk
    kccccBBbcccccBBk  kRRRRRRRRRRRRRrk  k1111111111111Kk
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.
""")

# The prize block is a tape deck's eject key: the sign points the way to hit it.
EJECT = grid("""
    ...rr...
    ..rrrr..
    .rrrrrr.
    rrrrrrrr
    ........
    rrrrrrrr
    rrrrrrrr
""")

SPIKES = grid("""
    ...k.......k....
    ..kwk.....kwk...
    ..kwk.....kwk...
    .kww2k...kww2k..
    .kw32k...kw32k..
    kww321k.kww321k.
    kw3321kkkw3321kk
    kReeRRrrrReeRRrk
""")


def prize(glint: int | None, hop: int) -> Image:
    """`glint` is the diagonal that a band of light has reached."""
    frame = Image(16, 16).stamp(PRIZE)
    if glint is not None:
        for x, y, key in PRIZE.pixels():
            if key in "yO" and x + y - glint in (0, 1, 2, 5):
                frame.put(x, y, "w" if key == "y" else "q")
    return frame.stamp(EJECT, 4, 4 - hop)


def sprites() -> Sprites:
    beats = ((None, 0), (None, 0), (None, 0), (None, 0), (3, 0), (9, 1), (15, 1), (21, 0))
    return {
        "brick": [BRICK],
        "prize": [prize(glint, hop) for glint, hop in beats],
        "prize_used": [Image(16, 16).stamp(PRIZE_USED).stamp(EJECT.recoloured("r", "1"), 4, 5)],
        "spikes": [Image(16, 16).stamp(SPIKES, 0, 8)],
    }
