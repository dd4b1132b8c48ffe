"""A picture as a PNG, in a fraction of the time that Qt's writer takes.

Qt tries five filters on every row, on one core. A map is mostly flat colour, which packs as small
with no filter, and bands of it can be packed on every core at once.
"""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from PySide6.QtGui import QImage

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB = bytes([8, 2, 0, 0, 0])  # 8 bits to a channel, no alpha, not interlaced
_ZLIB_HEADER = b"\x78\x5e"
_LAST_BLOCK = b"\x03\x00"  # an empty one, which ends a deflate stream
_LEVEL = 3  # the highest of zlib's quick levels
_BAND = 128  # rows


def png_of(image: QImage) -> bytes:
    """Transparency is not kept."""
    size = struct.pack(">II", image.width(), image.height())
    stream, checksum = [_ZLIB_HEADER], zlib.adler32(b"")
    with ThreadPoolExecutor() as pool:
        for rows, packed in pool.map(partial(_band, image), range(0, image.height(), _BAND)):
            stream.append(packed)
            checksum = zlib.adler32(rows, checksum)
    pixels = b"".join([*stream, _LAST_BLOCK, struct.pack(">I", checksum)])
    chunks = _chunk(b"IHDR", size + _RGB), _chunk(b"IDAT", pixels), _chunk(b"IEND", b"")
    return b"".join([_SIGNATURE, *chunks])


def _band(image: QImage, top: int) -> tuple[bytes, bytes]:
    """Its rows as they are, and deflated."""
    width, height = image.width(), min(_BAND, image.height() - top)
    band = image.copy(0, top, width, height).convertToFormat(QImage.Format.Format_RGB888)
    padded = np.frombuffer(band.constBits(), np.uint8).reshape(height, -1)
    # Each row starts with the number of its filter.
    rows = np.hstack([np.zeros((height, 1), np.uint8), padded[:, : 3 * width]]).tobytes()
    packer = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    # This flush ends on a whole byte and leaves the stream open, so the next band can follow.
    return rows, packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
