"""Pictures as PNGs. Apart from the pages, whose printer would bring in all of QtWidgets."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

_COMPRESSION = 35  # zlib's level 3. Qt's usual 6 takes 60% longer, to save 15% of the size


def png_bytes(image: QImage) -> bytes:
    """Other threads run while it is compressed."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(_COMPRESSION)
    if not writer.write(image):
        raise ValueError(f"The picture cannot be made: {writer.errorString()}.")
    return bytes(buffer.data().data())
