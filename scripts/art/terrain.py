"""Meadow ground. The game mixes 8x8 quarters of these frames, so no stone crosses a quarter's border."""

from image import Sprites, grids

# Lone block, pillar, ledge, inner corners.
EDGES = grids("""
    ..ffffffffffff..  kcdcBbbbbbbbBcBk  ffffffffffffffff  cBBbbbbbbbbbbBBB
    .fhhhhhhhhhhhhf.  kddccBbbbbbBccBk  hhhhhhhhhhhhhhhh  BBabbbbbbbbbbbaB
    fhhhGhhhhGhhGhGf  kdcccBbbbbbBcBBk  hGhhhGhhhhGhhhGh  Babbbbbbbbbbbbba
    fhGGGGhGGGGGGGgf  kccBBabbbbbbBBak  GGGhGGGGGGGGhGGG  bbbbbbbbbbbbbbbb
    fGGGgGGGGgGGGggf  kBaaabbbbBbbaaak  GgGGGGgGGGgGGGgG  bbbbbBBbbbbbbbbb
    fgGgfgGggfgGgfgf  kcdcBbbbbbbbBcBk  gfgGGgfggGgfgggg  bbbbbaabbbbbbbbb
    kfgfBBfgfBfgfBfk  kccBabbbbbbbBBak  fBfggfBffgfBfgff  bbbbbbbbbbbbbbbb
    kBfcccBfBcBfBcBk  kBBabbbbbbbbbaak  BccffBcBBfBccfBB  bbbbbbbbbbbbbbbb
    kcdcBbbbbbbBccBk  kcddcBbbbbbbBcBk  bBBbbbBbbbbBBbbb  bbbbbbbbbbbbbbbb
    kdccBabbbbbBcBak  kdcccBbbbbbBccBk  bbbbbbbbbbbbbbbb  bbbbbbbbbbBBbbbb
    kccBabbbbbbbaaak  kccccBabbbbBcBak  bbbbbbbbbbbbbbbb  bbbbbbbbbbaabbbb
    kBaabBBbbBBbBcBk  kcBBBabbbbbbBaak  bBBBbbbbbbbbBBBb  bbbbbbbbbbbbbbbb
    kcccBccBBccBcBak  kBaaabbbbbbbbabk  BcccBbBBbBBBcccB  bbbbbbbbbbbbbbbb
    kBcBaBBBaBBaBaak  kcdBbbBbbbbbBcBk  BcBBaBcBaBcaBBBa  Bbbbbbbbbbbbbbbb
    .kaaaaaaaaaaaak.  kcBabbbbbbbbBBak  aaaaaaaaaaaaaaaa  cBbbbbbbbbbbbbBB
    ..kkkkkkkkkkkk..  kBabbbbbbbbbbaak  kkkkkkkkkkkkkkkk  kcBbbbbbbbbbbBak
""")

INTERIORS = grids("""
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbBBBbbbbbbbbbbb  bbbbbbbbbbbBBbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bBcBBBbbbbbbbbbb  bbbbbbbbbbBBBBab  bbabbbbbbbbbbbbb
    bbbBBbbbbbbbbbbb  bBBBBBabbbbbbbbb  bbbbbbbbbbbaaabb  bbbaabbbbbbbbbbb
    bbbaabbbbbbbbbbb  baBBBaabbbbbBBbb  bbaabbbbbbbbbbbb  bbbbbabbbbbbBbbb
    bbbbbbbbbbbbbbbb  bbaaaabbbbbbaabb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbBbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbBBBBbbbbbbbbb  bbbbbbbbbbbbBBbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbBccBBBbbbbbbbb  bbbbbbbbbbbbBaBb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbBBbbb  bBBBBBBabbbbbbbb  bbbBBbbbbbbbBbab
    bbbbbbbbbbbaabbb  bbbabbbbbbBBBabb  bBBBBBaabbbbbbbb  bbBBBabbbbBcBbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbaabbb  bbaaaaabbbbbBbbb  bbbaabbbbbBBBbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbabbb  bbbbbbbbbbaaabbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
""")


def sprites() -> Sprites:
    return {"meadow_ground": EDGES + INTERIORS}
