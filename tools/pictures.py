"""Joins two of gavial's screenshots, which are 8-bit RGB PNG files of one size."""

import struct
import zlib
from pathlib import Path

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PIXEL = 3


def predicted(kind: int, left: int, above: int, corner: int) -> int:
    """What a PNG row filter expects a byte to be."""
    if kind == 4:
        guess = left + above - corner
        return min((left, above, corner), key=lambda it: abs(guess - it))
    return (0, left, above, (left + above) // 2)[kind]


def rows(path: Path) -> list[bytes]:
    data, at, packed = path.read_bytes(), len(SIGNATURE), b""
    (width,) = struct.unpack_from(">I", data, 16)
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += 12 + size
    raw, stride = zlib.decompress(packed), 1 + PIXEL * width
    result, above = [], bytearray(PIXEL + PIXEL * width)
    for start in range(0, len(raw), stride):
        row = bytearray(PIXEL) + raw[start + 1 : start + stride]
        for i in range(PIXEL, len(row)):
            row[i] = (
                row[i] + predicted(raw[start], row[i - PIXEL], above[i], above[i - PIXEL]) & 255
            )
        result.append(bytes(row[PIXEL:]))
        above = row
    return result


def side_by_side(left: Path, right: Path) -> bytes:
    joined = [a + b for a, b in zip(rows(left), rows(right))]
    header = struct.pack(">IIBBBBB", len(joined[0]) // PIXEL, len(joined), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in joined))
    chunks = [b"IHDR" + header, b"IDAT" + pixels, b"IEND"]
    return SIGNATURE + b"".join(
        struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks
    )
