"""The blocks that crumble, break, move or unlock."""

from image import Sprites, grid, grids
from shapes import flipped, layers, paired

CRUMBLE, VAULT, CRATE, DOOR = grids("""
    .kkkkkk.kkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  kk3w2kkkkkk3w2kk
    kwwwqqqkwwqqqqPk  kww333333333332k  kww3GGGwGGGGw33k  keyqOeeeeeeyqORk
    kwqqqqPBqqqqPPdk  kwwK22222222wK1k  kw32ggwwwggg321k  keOOoRRRRRROOork
    kqqqqPBwqqqqPPdk  k3KK2kkkkkk2KK1k  k32ggwwwwwggg21k  keRrrRkkkkRRrrrk
    kqcqqPkqqqqPPBBk  k322kKTuuTKk221k  kGggggfwfffgggfk  keRRRkqyyOkRRRrk
    kqqcPPdkqPPBBqk.  k32kKuKKKKuKk21k  kGgwgggwfggwggfk  keRRkqykkyOkRRrk
    kPPPPddkkkkwqPdk  k32kTKKuuKKTk21k  kGwwfgggfggwwgfk  keRRkykkkkOkRRrk
    kkBdBkkwqkqqqPdk  k32kuKuwwuKuk21k  kwwwwwgggwwwwwfk  keRRkykkkkOkRRrk
    .kwBwwqqqPBqPPdk  k32kuKuwwuKuk21k  kGwwfffgggfwwffk  keRRkyykkOOkRRrk
    kwqqqqqqPPBqcPdk  k32kTKKuuKKTk21k  kGgwfggwgggwfffk  keRRkyykkOokRRrk
    kqqqqqqPPdkqPcdk  k32kKuKKKKuKk21k  kGggfggwfgggfgfk  keRRkOkkkkokRRrk
    kqPPcPPPdkkBPddk  k322kKTuuTKk321k  kGgggwwwwwggggfk  keRRRkOoookrRRrk
    kPPPPBPdkqPPBkk.  k3wK2kkkkkk3wK1k  kw3gggwwwffgg32k  keRRRRkkkkrRRRrk
    kdPddkdckPPPPdck  k3KK22333332KK1k  k332gggwffgg321k  keyqORRRRRRyqOrk
    kcddck.kkdddcck.  k21111111111111k  k221ffffffff211k  kROOorrrrrrOOork
    .kkkk...kkkkkk..  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  kk221kkkkkk221kk
""")

# A quarter of the outline that a fallen block leaves. It is light inside dark, to show against both day and night.
TRACE = grid("""
    .KKK..KK
    KwwwKKww
    KwKK..KK
    KwK.....
    .K......
    .K......
    KwK.....
    KwK.....
""")

RUBBLE = grids("""
    .wwq..  ..wq..  ......  ...wq.
    wwqqqP  .wqqP.  .wwqqP  .wwqP.
    wqqcPd  wqqBPd  wqqqPd  wqcqPd
    qqPPd.  qqPPBd  qPBPdc  .qPPdd
    .Pddc.  .PPdc.  .dc...  .Pddc.
    ..dc..  ...c..  ......  ..c...
""")


def sprites() -> Sprites:
    return {
        "crumble": [CRUMBLE],
        "crumble_gone": [layers(16, 16, (paired(TRACE), 0, 0), (flipped(paired(TRACE)), 0, 8))],
        "rubble": [chunk.outlined() for chunk in RUBBLE],
        "vault": [VAULT],
        "crate": [CRATE],
        "door": [DOOR],
    }
