"""Status icons, medals, shop goods and the pointers."""

from image import Image, Sprites, grid, grids
from shapes import layers

HEART, HEART_EMPTY, KEY, TAPE, TAPE_EMPTY, LOCK = grids("""
    .kkk.kkk.  .kkk.kkk.  .........  .kkkkkkk.  .kkkkkkk.  ..kkkkk..
    keeekeeRk  k222k222k  .kkk.....  kwqqqqqyk  k2222222k  .kw3332k.
    kewqeeRRk  k2KK2KK2k  kwqykkkk.  kqRRRRROk  k2111112k  .k3kkk2k.
    keeeeRRrk  k2KKKKK2k  kqkyyqyyk  kaaaaaaak  kKKKKKKKk  kk3kkk2kk
    kReRRRRrk  k2KKKKK2k  kykOkOkOk  kawacawak  kK3K1K3Kk  kwqyyyyOk
    .kRRRRrk.  .k2KKK2k.  kyOokokok  kaaaaaaak  kKKKKKKKk  kqyykyyOk
    ..kRrrk..  ..k2K2k..  .kkk.k.k.  kyyyyyyOk  k2222222k  kyyykyOok
    ...krk...  ...k2k...  .........  kOoqqqook  k2111112k  kOOOOoook
    ....k....  ....k....  .........  .kkkkkkk.  .kkkkkkk.  .kkkkkkk.
""")

RIBBON = grid("""
    eewR....RweR
    .eewR..RweR.
    ..eewRrweR..
    ...eerrrR...
""")

MEDAL, SOCKET = grids("""
    ...wwqq...  ...KKKK...
    .wwyyyyyO.  .KKkkkkK1.
    .wyyyooyO.  .KkkKKKK2.
    wyyyyoyoyO  KkkKKKKKK2
    qyyyyoyyyO  KkKKKKKKK2
    qyyoooyyyo  KkKKKKKKK2
    qyyoooyyOo  KkKKKKKK12
    .yyyyyyOo.  .KKKKKK12.
    .OOyyOOoo.  .12111222.
    ...oooo...  ...2222...
""")

SMALL_MEDAL, SMALL_SOCKET = grids("""
    keek.keRk  .........
    keeRkeRrk  .........
    .kkRRrkk.  ...111...
    ..kwqyk..  ..1kkk1..
    .kwqyyOk.  .1kkKKK2.
    .kqywyOk.  .1kKKKK2.
    .kyyyOok.  .1kKKKK2.
    ..kOook..  ..1KKK2..
    ...kkk...  ...222...
""")

BATTERY, MAGNET, CAPACITOR, OVERDRIVE = grids("""
    .....ww32.....  .u.u......u.u.  ...wwww3332...  ..............
    ..wwww333332..  ..............  ...33332221...  ..............
    ..qyyyyyOOOo..  .ww32....ww32.  ...uuTTTTtt...  www....www....
    ..yOOOOOoooo..  .w332....w332.  ...uTTTwytt...  uuuu...qyyy...
    ..eeRRRRRRrr..  .3221....3221.  ...uTTwyTtt...  .uuuu...yyyy..
    ..eRwwRRwwrr..  .eeRr....eeRr.  ...uTwyTTtt...  ..uuuu...yyyy.
    ..eRwwwwwqrr..  .eeRr....eeRr.  ...uwyyyyOt...  ...uuuT...yyyO
    ..eRwwwwwqrr..  .eqRr....eeRr.  ...uTTTyOtt...  ...TuTT...OyOO
    ..eRRwwwqRrr..  .eqRr....eRRr.  ...uTTyOTtt...  ..TTTt...OOOo.
    ..eRRRwqRRrr..  .eeRRr..eeRRr.  ...uTyTTTtt...  .TTTt...OOOo..
    ..eRRRRRRRrr..  .ReeRReeeRRrr.  ...TTtttttt...  TTTt...OOOo...
    ..RRRRRRrrrr..  ..RRRRRRRRrr..  ....w....3....  ttt....ooo....
    ..w333332221..  ...rRRRRrrr...  ....3....2....  ..............
    ...22222111...  .....rrrr.....  ....3.........  ..............
""")

HAND_OPEN, HAND_CLOSED = grids("""
    ....kkkk....  ............
    ..kkwkkwkk..  ............
    .kwkwkwwkwk.  ...kkkkkk...
    .kwkwkwwkwk.  ..kwkwwkwkk.
    .kwkwkwwkwk.  ..kwkwwkwkwk
    kkwwwwwwwwk.  .kkwwwwwwwwk
    wkwwwwwww3k.  kwkwwwwwww3k
    wwwwwwwww3k.  kwwwwwwwww3k
    kwwwwwww33k.  .kwwwwwww33k
    .kk3ww333k..  ..k3www333k.
    ..kuuTTTtk..  ...kuuTTtk..
    ..kkkkkkkk..  ...kkkkkkk..
""")

# The ramps of each medal's metal and ribbon.
GOLD, SILVER, BRONZE = ("wqyOo", "eRr"), ("ww321", "TtK"), ("PPdcB", "Ggf")


def small_medal(metal: str, ribbon: str) -> Image:
    return SMALL_MEDAL.recoloured("wqyOoeRr", metal + ribbon)


def medal(metal: str, ribbon: str) -> Image:
    band = RIBBON.recoloured("eRr", ribbon).outlined()
    return layers(16, 16, (band, 1, 0), (MEDAL.recoloured("wqyOo", metal).outlined(), 2, 4))


def sprites() -> Sprites:
    stills = {
        "icon_heart": HEART,
        "icon_heart_empty": HEART_EMPTY,
        "icon_key": KEY,
        "icon_tape": TAPE,
        "icon_tape_empty": TAPE_EMPTY,
        "icon_lock": LOCK,
        "icon_gold": small_medal(*GOLD),
        "icon_silver": small_medal(*SILVER),
        "icon_bronze": small_medal(*BRONZE),
        "icon_none": SMALL_SOCKET,
        "medal_gold": medal(*GOLD),
        "medal_silver": medal(*SILVER),
        "medal_bronze": medal(*BRONZE),
        "medal_none": layers(16, 16, (SOCKET.outlined("1"), 2, 4)),
        "upgrade_heart": BATTERY.outlined(),
        "upgrade_magnet": MAGNET.outlined(),
        "upgrade_capacitor": CAPACITOR.outlined(),
        "upgrade_overdrive": OVERDRIVE.outlined(),
        "hand_open": HAND_OPEN,
        "hand_closed": HAND_CLOSED,
    }
    return {name: [image] for name, image in stills.items()}
