"""Cavern rock under glowing moss, in the same scheme as the meadow's ground."""

from image import Sprites, grids
from paint import hanging

# Lone block, pillar, ledge, inner corners.
EDGES = grids("""
    ..kkkkkkkkkkkk..  k3221KiiiiK1221k  kkkkkkkkkkkkkkkk  211KiiiiiiiiK112
    .kuuuuuuuuuuuuk.  k32221KiiK12222k  uuuuuuuuuuuuuuuu  11KKiiiiiiiiiK11
    kuuTuuuTuuTTuuTk  k22211KiiK11222k  TuuuTTuuuuTTTuuT  KKKiiiiiiiiiiiKK
    kuTTTTTTTTTTTTtk  k2211KKiiKK1121k  TTTTTtTTTTTtTTTT  iiiiiiiiiiiiiiii
    kTTtTTttTTttTTtk  k111KKiiiiKK111k  tTTtt1tTtTt11tTt  iiiiiiiiiiiiiiii
    kTt2tt21tt12tttk  .kKKiiiiiiiiKKk.  Ktt1221tKt1221tK  iiiiiiiiiiiiiiii
    kt22211KiK11221k  k3221KiKKiiK122k  K122211KK12211KK  iiiiiiiiiiiiiiii
    .k111KKiiiKK11k.  k2111KiKiiiK111k  iK111KKiiK11KKKi  iiiiiiiiiiiiiiii
    k3221KiiiiiK122k  .kKKKiiiiiiiKKk.  iiKKKiiiiiKKiiii  iiiiiiiiiiiiiiii
    k22211KiiiK1222k  k33221KiiiK1221k  iiiiiiiiiiiiiKii  iiiiiiiiiiiiiiii
    k111KKiiiiKK111k  k322211KiK12222k  iKKKKKiiiKKiKKKi  iiiiiiiiiiiiiiii
    kKKKK11KK11KKKKk  k222111KiK11222k  K11111KiK11K111K  iiiiiiiiiiiiiiii
    k2211111K111122k  k22111KKiKK1121k  K111211K111K1211  iiiiiiiiiiiiiiii
    k2222K22K22K222k  k111KKKiiiKK111k  K122221K122K2221  KKKiiiiiiiiiiKKK
    .k22k2221222k2k.  .kKKiiiiiiiiKKk.  k22222kk222k222k  11KKiiiiiiiiK111
    ..kk.kkkkkkk.k..  k221KiiiiiiiK12k  .kkkkk..kkkkkkk.  k21KiiiiiiiiK12k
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
