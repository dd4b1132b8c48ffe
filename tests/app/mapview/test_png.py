import zlib
from random import Random

import pytest
from PySide6.QtGui import QImage

from forlorn.app.mapview.png import png_of


@pytest.mark.parametrize(("width", "height"), [(1, 1), (201, 128), (202, 129), (64, 700)])
def test_every_pixel_is_read_back(width, height):
    noise = Random(1).randbytes(3 * width * height)
    image = QImage(noise, width, height, 3 * width, QImage.Format.Format_RGB888)
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    png = png_of(image)
    assert QImage.fromData(png) == image
    # zlib insists on the stream's end and its checksum, which a viewer may forgive.
    assert len(zlib.decompress(png.partition(b"IDAT")[2])) == (1 + 3 * width) * height
