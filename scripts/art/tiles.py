"""Blocks and hazards."""

from image import Image, Sprites, grid, grids

BRICK, PRIZE, PRIZE_USED = grids("""
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.
    kPPPPPPddbPPPddk  kwwqqqqqqqqqqqOk  k33333333333332k
    kPdddddocbPddock  kwoyyyyyyyyyyook  k3K2222222222K1k
    kddoddoocbddoock  kqyyyyyyyyyyyyok  k32222222222221k
    kccccccBBbcccBBk  kqyyyyyyyyyyyyok  k32222222222221k
    kbbbbbbbbbbbbbbk  kqyyyyyyyyyyyyok  k32221111112221k
    kPPdbPPPPPPddbdk  kqyyyyyyyyyyyyok  k32221KKKK12221k
    kddcbPddddddcbok  kqyyyyyyyyyyyyok  k32221K11112221k
    kdocbddddodocbok  kqyyyyyyyyyyyOok  k32221K11112221k
    kcBBbccccccBBbBk  kqyyyyyyyyyyOyok  k32221K11112221k
    kbbbbbbbbbbbbbbk  kqyyyyyyyyyOyOok  k32222333332221k
    kPPPPddbPPPPPddk  kqyyyyyyyyOyOOok  k32222222222221k
    kddddocbPddddock  kqOyOyOyOOOOOOok  k32222222222221k
    kdodoocbddodoock  kqoOOOOOOOOOOook  k3K2222222222K1k
    kccccBBbcccccBBk  kOoooooooooooock  k21111111111111k
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.
""")

NOTE = grid("""
    ..wwwww
    ..wwwww
    ..w...w
    ..w...w
    www.www
    www.www
""").outlined("r")

SPIKE = grid("""
    ...kk...
    ..kwek..
    ..kw3k..
    .kww32k.
    .kw332k.
    kww3221k
    kw33221k
    kRRRrrrk
""")


def prize(glint: int | None, hop: int) -> Image:
    """`glint` is the diagonal that a band of light has reached."""
    frame = Image(16, 16).stamp(PRIZE)
    if glint is not None:
        for x, y, key in PRIZE.pixels():
            if key in "yO" and x + y - glint in (0, 1, 2, 5):
                frame.put(x, y, "w" if key == "y" else "q")
    return frame.stamp(NOTE, 3, 4 - hop)


def sprites() -> Sprites:
    beats = ((None, 0), (None, 0), (None, 0), (None, 0), (3, 0), (9, 1), (15, 1), (21, 0))
    return {
        "brick": [BRICK],
        "prize": [prize(glint, hop) for glint, hop in beats],
        "prize_used": [PRIZE_USED],
        "spikes": [Image(16, 16).stamp(SPIKE, 0, 8).stamp(SPIKE, 8, 8)],
    }
