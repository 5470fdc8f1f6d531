"""The game's one palette. Each colour has a one-character key, which is what the ASCII grids are written in."""

CLEAR = "."
GREYS = "45678"

# Every ramp runs dark to light. Those for daylight turn from violet towards yellow, as under a low sun.
COLOURS: dict[str, int] = {
    # Ink and steel
    "k": 0x1C1228,
    "K": 0x352650,
    "1": 0x4F4573,
    "2": 0x77739C,
    "3": 0xB4B7D4,
    "w": 0xFFFBF0,
    # Red
    "r": 0x86234B,
    "R": 0xC9364C,
    "e": 0xF5634A,
    # Gold
    "o": 0xC2662E,
    "O": 0xF59E38,
    "y": 0xFFD84F,
    # Earth
    "a": 0x3D2439,
    "b": 0x512F40,
    "B": 0x6C4045,
    "c": 0x985C48,
    "d": 0xCB8D5E,
    # Leaf
    "f": 0x1F4A4B,
    "g": 0x31774F,
    "G": 0x62AA4B,
    "h": 0xB5D857,
    # Teal
    "t": 0x1F6390,
    "T": 0x27A9BC,
    "u": 0x86EEDA,
    # Violet, which marks enemies
    "v": 0x6C2F94,
    "V": 0xB04FC0,
    # Sky
    "s": 0x9BA0D8,
    "m": 0xBDA9D8,
    "p": 0xE4B2C6,
    "P": 0xF9C7AE,
    "q": 0xFFE7B8,
    # Haze, for scenery
    "M": 0x5B7590,
    "N": 0x6C899B,
    "n": 0x8AA0A8,
    "z": 0xAC98BA,
    "x": 0xCBA5BE,
    # Slate, inside rock and steel
    "i": 0x201F39,
    "j": 0x2B2F4C,
    # Cave air
    "A": 0x183254,
    "C": 0x1A4466,
    "D": 0x1F5A77,
    "E": 0x29748A,
    "F": 0x3E959D,
    # Night air
    "H": 0x263565,
    "I": 0x2F457A,
    "J": 0x3C5990,
    "L": 0x5273A6,
    "Q": 0x7F9CC6,
    # Studio air
    "S": 0x101F27,
    "U": 0x142830,
    "W": 0x172F36,
    "X": 0x1C3D41,
    # Wood in the studio's gloom
    "Z": 0x29262A,
    "Y": 0x3A302E,
    "l": 0x584335,
    # Plain grey, for sprites that the game multiplies by a colour
    "4": 0x303030,
    "5": 0x707070,
    "6": 0xA4A4A4,
    "7": 0xD6D6D6,
    "8": 0xFFFFFF,
    # The first and second channels, as the tileset shows them
    "9": 0x5FD4FF,
    "0": 0xFF7AC8,
}


def rgba(key: str) -> bytes:
    return bytes(4) if key == CLEAR else COLOURS[key].to_bytes(3, "big") + b"\xff"


def brightness(key: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue, _ = rgba(key)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255
