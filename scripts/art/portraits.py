"""Faces for dialogue, each with its mouth shut and then open."""

from boss import magnet
from feedback import VALVE
from friends import CREST, QUIFF, neon, reel
from image import Image, Sprites, grid, grids
from mike import BOW_TIE
from shapes import layers, paired, polar, slab, turned

REEL_EYE, SPECTACLE = grids("""
    ..wwww..  ..kkkk..
    .wwwwww.  .kwwqqk.
    wwwkkkww  kwqkkqqk
    wwkwkkkw  kqqwkkqk
    wwkkkkkw  kqqkkkqk
    wwwkkTww  kyyyyyyk
    .3wwww3.  .kOyyOk.
    ..3333..  ..kkkk..
""")

TAPE_LOOP = grid("""
    ..aaaa.....
    .adddcaa...
    adcaaccca..
    ada..aacca.
    aca....aca.
    acca...aca.
    .acBa......
    ..aa.......
""")

SMILE, LAUGH = grids("""
    ........  kkkkkkkk
    k......k  kwwwwwwk
    .k....k.  krrrrrrk
    ..kkkk..  .krpprk.
    ........  ..kkkk..
""")

BROW = grid("""
    ....wwww.
    .wwwwwww3
    www3333..
    w3.......
""")

WHISKER = grid("""
    .......wwww.
    w....wwwwwww
    wwwwwwwww3w3
    .3wwww3w3.3.
    ..33333.....
""")

FRETWORK, KNOB = grids("""
    ....bbb  qyO
    ..bbOby  yOo
    .bObOby  ...
    bObObyq  ...
    bbbbbbb  ...
""")

BIG_VALVE = grid("""
    .uuuT.
    uwyyuT
    uywyOT
    uOyOoT
    w33221
""")

KIND_EYE = grid("""
    .kkk.
    kwwkk
    kwkkk
    kkkgk
    .kkk.
""")

HUM, COO = grids("""
    .....  .kkk.
    k...k  krrrk
    .kkk.  kreek
    .....  .kkk.
""")

BIG_SHADE = grid("""
    kkkkkkkkkkkk
    kKKuuKKKKKkk
    kKuuKKKKKKk.
    kuuKKKKTKKk.
    .kKKKKTKKKk.
    .kKKKTKKKk..
    ..kkkkkkk...
""")

BIG_GRIN, PATTER = grids("""
    .k............k.  kkkkkkkkkkkkkkkk
    kkkkkkkkkkkkkkkk  kwwww3www3wyywwk
    .kwww3www3wyywk.  .kkkkkkkkkkkkkk.
    ..kww3www3wyOk..  .krrrrrrrrrrrrk.
    ...kkwwwwwwkk...  ..krrreeeerrrk..
    .....kkkkkk.....  ...kkeeeeeekk...
    ................  .....kkkkkk.....
""")

SCOWL = grid("""
    ww.........
    kkkww......
    kkkkkkww...
    2kwykkkkkw.
    2kyyyyRRkkk
    .kOyyyRkyk2
    .2kOOyRRk2.
    ..2kkkkk2..
""")

FANGS = grid("""
    kkkkkkkkkk
    kww3kw3kw3
    kw3kkw3kw3
    .kk..kk.kk
""")

SLEEPY_EYE = grid("""
    .kkkkk.
    k22222k
    kkkkkkk
    kwwkkwk
    kwwkkwk
    .kkkkk.
""")

HEAD_GAP = grid("""
    kqyOok
    kyOook
    kkkkkk
    kqyOok
    kyOook
    .kkkk.
""")


def hero(talking: bool) -> Image:
    face = layers(32, 32, (TAPE_LOOP, 0, 0), (slab(28, 24, "OeRr", 2, 2).outlined(), 2, 5))
    face.stamp(slab(24, 16, "wqqP"), 5, 8).rect(5, 10, 24, 2, "T")
    face.rect(5, 10, 5, 1, "u")
    face.stamp(slab(22, 10, "KKKK", 4, 4), 6, 13).stamp(REEL_EYE, 8, 14).stamp(REEL_EYE, 19, 14)
    for x in (5, 27):
        face.stamp(grid("q3\n3r"), x, 26)
    return face.stamp(LAUGH if talking else SMILE, 13, 24)


def wireless(talking: bool) -> Image:
    face = layers(32, 32, (BIG_VALVE.outlined(), 12, 0), (slab(28, 25, "dcBb", 13, 1).outlined(), 1, 5))
    face.stamp(paired(FRETWORK), 9, 7).stamp(paired(KNOB.outlined("b"), 16), 3, 26)
    face.stamp(paired(SPECTACLE, 2), 7, 14).rect(15, 17, 2, 1, "k")
    face.stamp(paired(BROW.outlined("b"), 4), 3, 11 - talking)
    face.stamp(slab(6, 4, "kkkk", 1, 2) if talking else slab(4, 2, "bbbb"), 14 - talking, 26)
    if talking:
        face.rect(15, 29, 2, 1, "e")
    face.stamp(paired(WHISKER).outlined("b"), 3, 22 - talking)
    return face.stamp(slab(4, 3, "OeeR", 1.7, 1.7).outlined("b"), 13, 19)


def deck(talking: bool) -> Image:
    spool = reel(13, 0.52 + talking * 0.6)
    face = layers(32, 32, (slab(28, 21, "hGgf", 2, 2).outlined(), 1, 9), (spool, 0, 0), (spool, 17, 0))
    face.rect(14, 10, 4, 1, "c")
    face.stamp(slab(24, 13, "wqqP", 3, 3), 4, 16)
    for x in (8, 20):
        face.stamp(KIND_EYE, x, 18)
    face.stamp(paired(grid("pee\n.pp"), 17), 5, 23)
    return face.stamp(COO if talking else HUM, 14, 23)


def juke(talking: bool) -> Image:
    face = layers(32, 32, (neon(30, 28, talking * 2), 0, 2), (slab(20, 22, "wqPd", 10, 1).outlined(), 5, 8))
    face.stamp(CREST.outlined(), 9, 0).stamp(QUIFF, 5, 6).stamp(paired(BIG_SHADE), 4, 15)
    return face.stamp(PATTER if talking else BIG_GRIN, 8, 23)


def eraser(talking: bool) -> Image:
    gape = 3 * talking
    teeth = paired(FANGS)
    return layers(
        32,
        32,
        (magnet(15, 48), -12, 0),
        (slab(20, 7, "3221", 1, 3).outlined(), 5, 20 + gape),
        (slab(18, 2 + gape, "ReeR" if talking else "kkkk").outlined(), 6, 21),
        (slab(24, 16, "w321", 6, 2).outlined(), 3, 5),
        (HEAD_GAP, 13, 6),
        (paired(SCOWL, 2), 4, 11),
        (teeth, 6, 22),
    )


def mike(talking: bool) -> Image:
    yoke = slab(28, 16, "yOoo", 1, 8).outlined()
    face = layers(32, 32, (yoke, 1, 12), (slab(22, 26, "w321", 9, 7).outlined(), 4, 0))
    for y, width in ((3, 4), (5, 6), (7, 7)):
        face.stamp(paired(slab(width, 1, "1111"), 2), 15 - width, y)
    face.rect(5, 9, 22, 1, "2")
    face.stamp(paired(SLEEPY_EYE, 4), 7, 11).stamp(paired(KNOB.outlined(), 22), 0, 11)
    face.stamp(paired(grid("pp"), 14), 7, 18)
    return face.stamp(LAUGH if talking else SMILE, 12, 18 + talking).stamp(BOW_TIE, 11, 27)


def feedback(talking: bool) -> Image:
    face = layers(32, 32, *((turned(VALVE.mirrored()), x, y) for x, y in ((4, 1), (12, 0), (21, 1))))
    face.stamp(slab(30, 24, "VvKK", 2, 2).outlined(), 0, 6).stamp(slab(24, 22, "w321", 2, 2).outlined(), 3, 7)
    cone = Image(14, 14)
    for x, y, distance, _ in polar(14, 14):
        if distance < 7:
            cone.put(x, y, ("wwyeRrk" if talking else "32kK1Kk")[int(distance)])
    return face.stamp(cone, 9, 16).stamp(paired(SCOWL, 2), 4, 9)


def sprites() -> Sprites:
    faces = (hero, wireless, deck, juke, eraser, mike, feedback)
    return {f"face_{face.__name__}": [face(False), face(True)] for face in faces}
