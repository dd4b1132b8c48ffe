"""Pictures as PNGs. Apart from the pages, whose printer would bring in all of QtWidgets.

Qt's writer tries five filters on every row. On a map they take two thirds of its time, and the
file is smaller with none, unless it lies over a photograph: see the `export` benchmark.
"""

import struct
import zlib
from concurrent.futures import Future, ThreadPoolExecutor, wait

from PySide6.QtGui import QImage

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB = 8, 2, 0, 0, 0  # eight bits to a colour, and not interlaced
_UNFILTERED = b"\0"  # before each row
_METRES = 1
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"  # RFC 1950; an empty block of RFC 1951
_LEVEL = 3  # zlib's usual 6 takes twice as long, to save a tenth of the size
_BAND = 100  # rows at a time, so that the picture is never held twice


def png_bytes(image: QImage) -> bytes:
    """Of an opaque picture. Other threads run while it is compressed."""
    width, height, pixels = image.width(), image.height(), _compressed(image)
    density = struct.pack(">IIB", image.dotsPerMeterX(), image.dotsPerMeterY(), _METRES)
    header = struct.pack(">II5B", width, height, *_RGB)
    chunks = {b"IHDR": header, b"pHYs": density, b"IDAT": pixels, b"IEND": b""}
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())


def _compressed(image: QImage) -> bytes:
    """One zlib stream, whose bands are deflated on two cores at once."""
    width, height = image.width(), image.height()
    bands = (image.copy(0, y, width, min(_BAND, height - y)) for y in range(0, height, _BAND))
    pieces: list[Future[bytes]] = []
    checksum = zlib.adler32(b"")
    with ThreadPoolExecutor(2) as cores:
        for rows in map(_rows, bands):
            wait(pieces[-3:-2])  # or the rows would pile up
            pieces.append(cores.submit(_deflated, rows))
            checksum = zlib.adler32(rows, checksum)
    ending = _LAST_BLOCK + struct.pack(">I", checksum)
    return b"".join([_ZLIB_HEADER, *(piece.result() for piece in pieces), ending])


def _deflated(rows: bytes) -> bytes:
    """Bare blocks that end on a whole byte, so that more can follow."""
    packer = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    return packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)


def _rows(band: QImage) -> bytes:
    band.convertTo(QImage.Format.Format_RGB888)
    data, length = memoryview(band.constBits()), 3 * band.width()
    starts = range(0, band.sizeInBytes(), band.bytesPerLine())  # Qt pads its rows
    return _UNFILTERED.join([b"", *(data[start : start + length] for start in starts)])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
