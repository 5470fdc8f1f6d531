"""The studio's varnished boards around dark padding, in the same scheme as the meadow's ground."""

from image import Sprites, grids
from paint import hanging

# Lone block, pillar, ledge, inner corners.
EDGES = grids("""
    .kkkkkkkkkkkkkk.  kdccBkaaaakcccBk  kkkkkkkkkkkkkkkk  dcccBkaaaakccccc
    kPPPPPPPPPPPPPdk  kdccBkaaaakcccBk  PPPPPPPPPPPPPPPd  ccccBkaaaakccccc
    kPdddddddddddcck  kdcBBkaaaakcccBk  dddddddddcccdddc  ccdcBkaaaakccdcc
    kdd3cddddddc3cBk  kdcBBkaaaakcBcBk  ddccccdddddddddc  ccccBkaaaakccccc
    kdcBccccccccBcBk  kdccBkaaaakcBcBk  cccccccccccccccB  BBBBBkaaaakBBBBB
    kdccBBBBBBBBccBk  kdccBkaaaakcBcBk  BBBBBBBBBBBBBBBB  kkkkkkaaaakkkkkk
    kdccBkkkkkkcccBk  kdccBkaaaakcccBk  kkkkkkkkkkkkkkkk  aaaaaaaaaaaaaaaa
    kdccBkaaaakcccBk  kdccBkaaaakcccBk  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    kdccBkaaaakcccBk  kdccBkaaaakcccBk  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    kdccBkaaaakcccBk  kdBcBkaaaakcccBk  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    kdccBkkkkkkcccBk  kdBcBkaaaakcccBk  kkkkkkkkkkkkkkkk  kkkkkkaaaakkkkkk
    kdccccccccccccBk  kdBcBkaaaakccBBk  cccccccccccccccB  ccccBkaaaakccccc
    kdc3cccccccc3cBk  kdccBkaaaakccBBk  cccBBBBccccccccB  ccdcBkaaaakccdcc
    kdcBccccccccBcBk  kdccBkaaaakcccBk  cccccccccBBBcccB  ccccBkaaaakccccc
    kcBBBBBBBBBBBBBk  kdccBkaaaakcccBk  BBBBBBBBBBBBBBBB  BcccBkaaaakcccBB
    .kkkkkkkkkkkkkk.  kcBBBkaaaakBBBBk  kkkkkkkkkkkkkkkk  kdccBkaaaakcccBk
""")

INTERIORS = grids("""
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    aaabaaaaaaabaaaa  aaabaaaaaaabaaaa  aaabaaaaaaabaaaa  aaaaabbbbbbaaaaa
    aaakaaaaaaakaaaa  aaakbaaaaabkaaaa  aaakaaaaaaakaaaa  aaaabkkkkkkbaaaa
    aaaaaaaaaaaaaaaa  aaaaabaaabaaaaaa  aaaaaaaaaaaaaaaa  aaabkaaaaaakbaaa
    aaaaaaaaaaaaaaaa  aaaaaababaaaaaaa  aaaaaaaaaaaaaaaa  aaabkaabbaakbaaa
    aaaaaaaaaaaaaaaa  aaaaaaaBaaaaaaaa  aaaaaaabaaaaaaaa  aaabkabBbbakbaaa
    aaaaaaaaaaaaaaaa  aaaaaabkbaaaaaaa  aaaaaaakaaaaaaaa  aaabkabbbbakbaaa
    aaaaaaaaaaaaaaaa  aaaaabaaabaaaaaa  aaaaaaaaaaaaaaaa  aaabkaabbaakbaaa
    aaaaaaaaaaaaaaaa  aaaabaaaaabaaaaa  aaaaaaaaaaaaaaaa  aaabkaaaaaakbaaa
    aaabaaaaaaabaaaa  aaabaaaaaaabaaaa  aaabaaaaaaabaaaa  aaaabkkkkkkbaaaa
    aaakaaaaaaakaaaa  aaakaaaaaaakaaaa  aaakaaaaaaakaaaa  aaaaabbbbbbaaaaa
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa  aaaaaaaaaaaaaaaa
""")

# Single, left end, middle, right end: a shelf on steel brackets.
LEDGE = grids("""
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    kPPPPPPPPPPPPPdk  kPPPPPPPPPPPPPPP  PPPPPPPPPPPPPPPP  PPPPPPPPPPPPPPdk
    kdddcccdddddddck  kddddddcccdddddd  ddcccddddddccddd  dddddcccddddddck
    kccccccccccccBBk  kccccccccccccccc  cccccccccccccccc  cccccccccccccBBk
    .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkkk  kkkkkkkkkkkkkkkk  kkkkkkkkkkkkkkk.
    ..k32k....k32k..  ..k3222k........  ................  ........k3222k..
    ..k2k......k2k..  ..k22kk.........  ................  .........kk21k..
    ...k........k...  ..k2k...........  ................  ...........k1k..
    ................  ...k............  ................  ............k...
""")


def sprites() -> Sprites:
    return {"studio_ground": EDGES + INTERIORS, "studio_ledge": hanging(LEDGE)}
