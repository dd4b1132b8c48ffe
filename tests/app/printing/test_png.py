import zlib
from random import Random

import pytest
from PySide6.QtGui import QImage

from forlorn.app.printing.png import png_bytes


@pytest.mark.parametrize("size", [(1, 1), (8, 3), (7, 200), (5, 401), (3, 1300)])
def test_qt_reads_back_every_pixel(size):
    noise = Random(1).randbytes(4 * size[0] * size[1])
    image = QImage(noise, *size, QImage.Format.Format_ARGB32).convertToFormat(
        QImage.Format.Format_RGB32
    )
    image.setDotsPerMeterX(5000)
    read = QImage.fromData(png := png_bytes(image), "png")
    assert read == image and read.dotsPerMeterX() == 5000
    # Unlike a PNG reader, zlib minds the stream's end and its checksum.
    assert len(zlib.decompress(png[png.index(b"IDAT") + 4 : -16])) == size[1] * (3 * size[0] + 1)
