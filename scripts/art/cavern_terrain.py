"""Cavern rock under glowing moss, in the same scheme as the meadow's ground."""

from image import Sprites, grids
from paint import hanging

# Lone block, pillar, ledge, inner corners.
EDGES = grids("""
    ..kkkkkkkkkkkk..  k211KiiiiiiK112k  kkkkkkkkkkkkkkkk  211KiiiiiiiiK112
    .kuuuuuuuuuuuuk.  k2111KiiiiK1112k  uuuuuuuuuuuuuuuu  11KKiiiiiiiiiK11
    kuuTuuuTuuTTuuTk  k2111KiiiiK1112k  TuuuTTuuuuTTTuuT  KKKiiiiiiiiiiiKK
    kuTTTTTTTTTTTTtk  k2111KiiiiK1112k  TTTTTtTTTTTtTTTT  iiiiiiiiiiiiiiii
    kTTtTTttTTttTTtk  k2111KiKiiK1112k  tTTtt1tTtTt11tTt  iiiiiiiiiiiiiiii
    kTt2tt21tt12tttk  k211KiiKiiiK112k  1tt1111t1t1111t1  iiiiiiiiiiiiiiii
    kt22211KiK11221k  k211KiiKiiiK112k  K111111KK1111KK1  iiiiiiiiiiiiiiii
    .k111KKiiiKK11k.  k21KiiiiiiiK112k  iKK11KKiiKKKKiiK  iiiiiiiiiiiiiiii
    k3221KiiiiiK122k  k1K11KiiiiiiK12k  iiiKKiiiiiiiiiii  iiiiiiiiiiiiiiii
    k22211KiiiK1222k  k2111KiiiiK1K11k  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    k111KKiiiiKK111k  k21111KiiK111K1k  iiiKKKKiiiiiiiii  iiiiiiiiiiiiiiii
    kKKKK11KK11KKKKk  k21111KiiK11112k  KKK1111KKiiKKKKK  iiiiiiiiiiiiiiii
    k2211111K111122k  k2111KiiiK11112k  111111111KK11111  iiiiiiiiiiiiiiii
    k2222K22K22K222k  k2111KiiiiK1112k  1111111111K11111  KKKiiiiiiiiiiKKK
    .k22k2221222k2k.  k211KiiiiiK1112k  2222222221122222  11KKiiiiiiiiK111
    ..kk.kkkkkkk.k..  k211KiiiiiiK112k  kkkkkkkkkkkkkkkk  k21KiiiiiiiiK12k
""")

INTERIORS = grids("""
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiKKiii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iiiK11KKiiiiiiii  iiiiiiiiiiKKKKii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iiK1KKKKKiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iKKKKKKKKiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiEiiiiiii
    iiiiiiiiiiiiiiii  iKKKKKKKiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiEDCiiiiii
    iiiiiiiiiiiiiiii  iiKKKKiiiKKiiiii  iiiiiiiiiiiiiiii  iiiiiiiDDAiiiiii
    iiiiiiiiiiiiiiii  iiiiiiiiKKKKiiii  iiiiiiiiiiiiiiii  iiiiEiiDCAiiDiii
    iiiiiiiiiiiiiiii  iiiiiiiiiKKiiiii  iiKKKKKiiiiiiiii  iiiiDCiDCAiDCiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiKKKKKKiiiii  iiiiiCACCAiCAiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiAACAAAiiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiKKKKKKiii  iiiiKKKKKKKKKiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiKiii  iiiiiKKKiiiiiiii  iiiiiiKKKKiiiiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
    iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii  iiiiiiiiiiiiiiii
""")

# Single, left end, middle, right end: the keys of an old organ, on a wooden rail.
LEDGE = grids("""
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    kqwKKwKKwwwKKwqk  kqwKKwwKKwwzwwwK  KwwKKwwKKwwzwwwK  KwwKKwwKKwwzwwqk
    kPqKKqKKqqqKKqPk  kPqKKqqKKqqzqqqK  KqqKKqqKKqqzqqqK  KqqKKqqKKqqzqqPk
    kPPzPPPzPPPzPPPk  kPPzPPPzPPPzPPPz  PPPzPPPzPPPzPPPz  PPPzPPPzPPPzPPPk
    kccccccBBBBBBBBk  kccccccccccccccc  cccccccccccccccc  cccccccccccccBBk
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    ...kcBk..kcBk...  ..kcBBBk........  ................  ........kcBBBk..
    ....kk....kk....  ..kcBkk.........  ................  .........kkBBk..
    ................  ..kBk...........  ................  ...........kBk..
    ................  ...k............  ................  ............k...
""")


def sprites() -> Sprites:
    return {"cavern_ground": EDGES + INTERIORS, "cavern_ledge": hanging(LEDGE)}
