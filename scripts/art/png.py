"""Encodes an image as an 8-bit RGBA PNG."""

import struct
import zlib

from image import Image
from palette import rgba


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(image: Image) -> bytes:
    header = struct.pack(">IIBBBBB", image.width, image.height, 8, 6, 0, 0, 0)
    scanlines = b"".join(b"\0" + b"".join(map(rgba, row)) for row in image.rows)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(scanlines, 9)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + body
