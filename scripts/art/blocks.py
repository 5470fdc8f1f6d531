"""The blocks that crumble, break, move or unlock."""

from image import Image, Sprites, grid, grids

CRUMBLE, VAULT, CRATE, DOOR = grids("""
    .kkkkkk.kkkkkkk.  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  kk3w2kkkkkk3w2kk
    kwwwqqqkwwqqqqPk  kww333333333332k  kww3hhhhhhhhw32k  keyqOeeeeeeyqORk
    kwqqqqPBqqqqPPdk  kwwK22222222wK1k  kw3GGGGGGGGGG21k  keOOoRRRRRROOork
    kqqqqPBwqqqqPPdk  k3KK2kkkkkk2KK1k  k3GGkkkkkkkkGg1k  keRrrRkkkkRRrrrk
    kqcqqPkqqqqPPBBk  k322kKTuuTKk221k  khGkwwwwwww3kgfk  keRRRkqyyOkRRRrk
    kqqcPPdkqPPBBqk.  k32kKuKKKKuKk21k  khGkw2kkkk32kgfk  keRRkqykkyOkRRrk
    kPPPPddkkkkwqPdk  k32kTKKuuKKTk21k  khGk32kffk32kgfk  keRRkykkkkOkRRrk
    kkBdBkkwqkqqqPdk  k32kuKuwwuKuk21k  kkkk32kkkk32kkkk  keRRkykkkkOkRRrk
    .kwBwwqqqPBqPPdk  k32kuKuwwuKuk21k  kqyOOOOyyOOOOyok  keRRkyykkOOkRRrk
    kwqqqqqqPPBqcPdk  k32kTKKuuKKTk21k  kOooooooooooooBk  keRRkyykkOokRRrk
    kqqqqqqPPdkqPcdk  k32kKuKKKKuKk21k  kffffffffffffffk  keRRkOkkkkokRRrk
    kqPPcPPPdkkBPddk  k322kKTuuTKk321k  khGGgGGggGGgGgfk  keRRRkOoookrRRrk
    kPPPPBPdkqPPBkk.  k3wK2kkkkkk3wK1k  k3GGgGGggGGgGg2k  keRRRRkkkkrRRRrk
    kdPddkdckPPPPdck  k3KK22333332KK1k  k32GgGGggGGgg21k  keyqORRRRRRyqOrk
    kcddck.kkdddcck.  k21111111111111k  k221ffffffff211k  kROOorrrrrrOOork
    .kkkk...kkkkkk..  .kkkkkkkkkkkkkk.  .kkkkkkkkkkkkkk.  kk221kkkkkk221kk
""")

DASH = grid("qq\n22")


def crumble_gone() -> Image:
    """Each dot is light over dark, so that it shows against both day and night."""
    frame = Image(16, 16)
    for along in (1, 5, 9, 13):
        frame.stamp(DASH, along, 0).stamp(DASH, along, 14)
    for along in (4, 7, 10):
        for x in (0, 15):
            frame.stamp(grid("q\n2"), x, along)
    return frame


def sprites() -> Sprites:
    return {"crumble": [CRUMBLE], "crumble_gone": [crumble_gone()], "vault": [VAULT], "crate": [CRATE], "door": [DOOR]}
