"""Mike, an old ribbon microphone, who nods in a brass yoke on a desk stand."""

from image import Image, Sprites, grid
from shapes import layers

HEAD = grid("""
    ...kkkkkk...
    ..kwwww33k..
    .kw11w3112k.
    kww33333322k
    kw111w31112k
    kw333333322k
    kwkkk33kkk2k
    kwwwk33wwk2k
    kwwkk33wkk2k
    k3p333333p2k
    k333k33k321k
    k2333kk3321k
    .k22222211k.
    ..kkkkkkkk..
""")

STAND = grid("""
    .kk..........kk.
    kqyk........kyOk
    kyOk........kOok
    .kyk........kok.
    .kyk........kok.
    .kyOk......kOok.
    ..kyOkkkkkkOok..
    ...kOOOOOOook...
    ....kkk32kkk....
    ......k32k......
    ......k32k......
    ......k32k......
    ....kkk32kkk....
    ..kkw3332221kk..
    .kw33322222211k.
    .kkkkkkkkkkkkkk.
""")

BOW_TIE = grid("""
    kkk....kkk
    keekkkkeRk
    keRReeRRrk
    kRrkkkkrrk
    kkk....kkk
""")

LEAD = grid("""
    .cc....
    c..c...
    c..B...
    .BBccBB
""")


def mike(index: int) -> Image:
    nod = (0, 0, 1, 1)[index]
    return layers(24, 24, (LEAD, 0, 20), (STAND, 4, 8), (HEAD, 6, nod), (BOW_TIE, 7, 15))


def sprites() -> Sprites:
    return {"mike_idle": [mike(index) for index in range(4)]}
