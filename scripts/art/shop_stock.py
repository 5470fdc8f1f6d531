"""The record shop's furniture and stock."""

from random import Random

from image import Image, disc_points, grid, grids
from paint import box, fill, line, panel, polygon, tint

SLEEVES = grids("""
    ssssssssssss  rrrrrrrrrrrr  qqqqqqqqqqqq  HHHHHHHHHHHH  ffffffffffff  PPPPPPPPPPPP
    mmmmmmmmmmmm  rrrrrrrOyrrr  qRRqqqqqqqqq  H3HHHHHH33HH  ffffhhhhhfff  PPPPPPPPPPPP
    ppppqqqqpppp  rrrrrrOyrrrr  qqqqqqqqTTqq  HHHHHHH333qH  ffffhhhhhfff  PPPPKKKKPPPP
    pppqwwwwqppp  rrrrrOyyrrrr  qqqqqqqqTTqq  HHHHeHH333qH  ffffhfffhfff  PPPKPPPPKPPP
    PPPqwwwwqPPP  rrrrOyyrrrrr  qqqqqOOqTTqq  HHHHQHHH33HH  ffffhfffhfff  PPKPPPPPPKPP
    PPPqwwwwqPPP  rrrOyyyyyrrr  qqqqqOOqTTqq  IIIIQIIIIIII  ffffhfffhfff  PPKPPPPPPKPP
    PzzPqqqqPzzP  rrrrrrOyyrrr  qqRRqOOqTTqq  IIIQIQIIIIII  ffhhhfhhhfff  PRRRPPPPRRRP
    zzzzzPPzzzzz  rrrrrOyyrrrr  qqRRqOOqTTqq  IIIQQQIIIIII  fhhhGfhhGfff  PRRRPPPPRRRP
    MMzzzzzzzMMM  rrrrrOyrrrrr  qqRRqOOqTTqq  JJQJJJQJJJJJ  ffGGffGGffff  PRRrPPPPrRRP
    MMMMMzzMMMMM  rrrrOyrrrrrr  qqqqqqqqqqqq  JJQQQQQJJJJJ  ffffffffffff  PPrrPPPPrrPP
    MMMMMMMMMMMM  rrrrOrrrrrrr  qqccccccqqqq  LQLLLLLQLLLL  fggggggfggff  PPPPPPPPPPPP
    MMMMMMMMMMMM  rrrrrrrrrrrr  qqqqqqqqqqqq  LLLLLLLLLLLL  ffffffffffff  dddddddddddd
""")

IVY = grid("""
    ....h...hG....
    .hG.Gh.hGg.hG.
    .GGhgGgGgghGg.
    hGgGGgfgGGggGh
    Gg.dddddcGg.Gg
    g..cddccBg..g.
    Gh.cddccBGh.Gh
    Gg..cccB.Gg.Gg
    .g........g...
    hG........Gh..
    GG........Gg..
    .g............
    .Gh...........
    .Gg...........
""")

CAT = grid("""
    ..d...d...........
    .dPd.dPd..OOOOO...
    .dOOOOOdOOoOOoOOo.
    .OOOoOOOoOoOOoOOoo
    .OaaOaaOoOOOOOOOoo
    .qqqrqqqoOOOOOOooo
    ..qqqqqoqqOoooooOo
    ...............oOo
    ...............Oo.
    ...............qq.
""")

TURNTABLE = grid("""
    ......................3...
    ....kKKKKReRKK1Kk..3332...
    ..kKK11KKKKKKKKKK33k..2...
    ...2333333333222222..122..
    PPPPPPPPPPPPPPPPPPPPPPPPPd
    ddddddddddddddddddddddddcc
    dcKKKKKKKKKKKcc3cc3ccuccBc
    cBBBBBBBBBBBBBBBBBBBBBBBBB
    ..aaa................aaa..
""")


def record(image: Image, x: int, y: int, radius: int, label: str, shades: str = "2Kk") -> None:
    """`shades` is the shine, the grooves, then the edge."""
    image.disc(x, y, radius + 0.4, shades[2])
    for px, py in disc_points(x, y, radius - 0.6):
        dx, dy = px - x, py - y
        shines = dx * dy > 0 and 0.5 < dx / dy < 2
        if round((dx * dx + dy * dy) ** 0.5) % 2 == radius % 2 or not shines:
            image.put(px, py, shades[0 if shines else 1])
    image.disc(x, y, radius / 3 + 0.3, label)
    image.put(x, y, shades[2])


def shelf(image: Image, left: int, top: int, width: int) -> None:
    tint(image, box(left + 1, top + 3, width, 2), "CDE", "ACD")
    for y, key in enumerate("dcB"):
        image.rect(left, top + y, width, 1, key)


def bookcase(image: Image, rng: Random, left: int, top: int, width: int, rows: int) -> None:
    panel(image, left, top, width, rows * 20 + 3, "dcB")
    for floor in range(top + 20, top + rows * 20 + 1, 20):
        image.rect(left + 3, floor - 17, width - 6, 17, "a")
        x = left + 3
        while x < left + width - 4:
            light, dark = rng.choice(("Rr", "Pd", "do", "Et", "n2", "Rr", "dc", "gf", "xB"))
            height = rng.choice((12, 13, 13, 13))
            image.rect(x, floor - height, 1, height, light)
            image.rect(x + 1, floor - height, 1, height, dark)
            image.put(x, floor - height + rng.randrange(2, 6), "P")
            x += rng.choice((2, 2, 2, 3))
        # Spines alone would pass for books.
        x = left + floor // 20 % 2 * (width - 28)
        image.rect(x + 3, floor - 14, 22, 14, "a")
        record(image, x + 18, floor - 7, 6, rng.choice("eOT"))
        image.stamp(SLEEVES[(floor // 20 + left) % len(SLEEVES)], x + 4, floor - 12)
        image.rect(left + 1, floor, width - 2, 1, "d")
        image.rect(left + 1, floor + 2, width - 2, 1, "B")


def crate(image: Image, left: int, floor: int, first: int) -> None:
    for index in range(3):
        x, y = left + 2 + index * 5, floor - 24 + index * 2
        image.rect(x - 1, y, 1, 12, "a")
        image.stamp(SLEEVES[(first + index) % len(SLEEVES)], x, y)
    for top in (floor - 12, floor - 6):
        panel(image, left, top, 26, 6, "dcB")
        fill(image, ((left + 2, top + 2), (left + 23, top + 2)), "a")
    image.rect(left + 9, floor - 10, 8, 2, "a")


def lamp(image: Image, x: int, top: int, y: int) -> None:
    fill(image, line((x, top), (x, y)), "k")
    image.disc(x, y + 8, 3.3, "y")
    image.disc(x, y + 8, 2.2, "w")
    for half, key, shift in ((10, "r", 0), (7, "R", -1), (2, "e", -4)):
        neck, hem = x + shift / 3, x + shift
        corners = [(neck - half / 4, y), (neck + half / 4 + 1, y), (hem + half + 1, y + 8), (hem - half, y + 8)]
        fill(image, polygon(corners), key)
    image.rect(x - 10, y + 8, 21, 1, "O")
    image.rect(x - 1, y - 2, 3, 2, "d")
