"""The key, the heart and each level's golden master tape."""

from image import Image, Sprites, grid, grids
from shapes import glinting, layers

KEY = grid("""
    .qwqy.........
    qwyyyO........
    wy..yO........
    qy..yyqqqqqqqy
    qy..yOOOOyOOyo
    yyqqOo...yO.yo
    .OOoo....Oo.Oo
""")

HEART, SWOLLEN = grids("""
    ............  .eee....eeR.
    ..eee..eeR..  eqwee..eeeRR
    .eqweeeeeRR.  ewqeeeeeeRRr
    .ewqeeeeRRr.  eqeeeeeeRRRr
    .eeeeeeRRRr.  eeeeeeeRRRRr
    .ReeeRRRRRr.  .ReeeRRRRRr.
    ..RRRRRRRr..  ..RRRRRRRr..
    ...RRRRrr...  ...RRRRrr...
    ....RRrr....  ....RRrr....
    .....rr.....  .....rr.....
""")

CASSETTE = grid("""
    wwqqqqqqqqqqqy
    wyRRRRRRRRRRyO
    qyyyyyyyyyyyyO
    qyaaaaaaaaaayO
    qaawwaccawwaaO
    qaawwaccawwaaO
    qyaaaaaaaaaayO
    yyyyyyyyyyyyOO
    yOOoqqqqqqoOOo
    OooqayyyyaOooo
""")

GLEAM, FLARE = grids("""
    .....  ..w..
    ..w..  ..w..
    .www.  wwwww
    ..w..  ..w..
    .....  ..w..
""")


def shining(image: Image, diagonal: int, top: int) -> Image:
    return layers(16, 16, (glinting(image, diagonal, "qyOo", "wwqy").outlined("a"), 0, top))


def sprites() -> Sprites:
    beats = ((-9, 0), (-9, 0), (2, 1), (7, 1), (13, 1), (18, 0))
    tapes = [shining(CASSETTE, diagonal, 3 - lift) for diagonal, lift in beats]
    for index, star, x, y in ((0, GLEAM, 11, 1), (1, FLARE, 0, 1), (2, GLEAM, 0, 0), (5, FLARE, 11, 1)):
        tapes[index].stamp(star, x, y)
    pulse = ((HEART, 2), (SWOLLEN, 2), (SWOLLEN, 1), (HEART, 1))
    return {
        "key": [shining(KEY, diagonal, 4 - lift) for diagonal, lift in beats],
        "heart": [layers(16, 16, (heart.outlined(), 1, top)) for heart, top in pulse],
        "master_tape": tapes,
    }
