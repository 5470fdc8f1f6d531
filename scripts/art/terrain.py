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
    bbbbbbbbbbbbbbbb  bBcBBBbbbbbbbbbb  bbbbbbbbbbBBBBab  bbbbbbbbbbbbbbbb
    bbbBBbbbbbbbbbbb  bBBBBBabbbbbbbbb  bbbbbbbbbbbaaabb  baaabbbbbbbbbbbb
    bbbaabbbbbbbbbbb  baBBBaabbbbbbbbb  bbbbbbbbbbbbbbbb  bbbaaaabbbbbbbbb
    bbbbbbbbbbbbbbbb  bbaaaabbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbBBbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbBBBBbbbbbbbbb  bbbbbbbbbbBBBbbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbBBBBBBbbbbbbbb  bbbbbbbbbBaaaBbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbBBbbb  bBBBBBBabbbbbbbb  bbbbbbbbbBaBaBab
    bbbbbbbbbbbaabbb  bbbbbbbbbbBBBabb  bBBBBBaabbbbbbbb  bbbbbbbbbBaBBabb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbaabbb  bbaaaaabbbbbbbbb  bbbbbbbbbbBaaabb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbBBBbb
    bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb  bbbbbbbbbbbbbbbb
""")


def sprites() -> Sprites:
    return {"meadow_ground": EDGES + INTERIORS}
