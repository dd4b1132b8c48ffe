"""A picture from the user's disk, made fit to travel inside a map."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from forlorn.map.files import MapError
from forlorn.map.model import Point
from forlorn.map.schema import PictureTable

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff")
_LONGEST = 4096  # pixels
_MEGAPIXELS = 250  # an A0 sheet at 300 dpi has 140
_LARGEST_PNG = 1_500_000  # bytes. Anything heavier is a photograph, which JPEG suits better


def read_picture(path: Path, centre: Point, side: float) -> PictureTable:
    """It is encoded afresh, which also drops a photograph's notes of where it was taken."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)  # a phone stores a photograph on its side
    if bytes(reader.format().data()).startswith(b"svg"):  # which could show other files
        raise MapError(f"{path.name} is an SVG. Export it as a PNG or a JPEG first.")
    if reader.size().width() * reader.size().height() > _MEGAPIXELS * 1_000_000:
        raise MapError(f"{path.name} is over the limit of {_MEGAPIXELS} megapixels. Scale it down.")
    if max(reader.size().width(), reader.size().height()) > _LONGEST:
        keep = Qt.AspectRatioMode.KeepAspectRatio
        reader.setScaledSize(reader.size().scaled(_LONGEST, _LONGEST, keep))
    # Only a JPEG is scaled as it is read, and Qt's usual limit is less than an A1 scan.
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(8 * _MEGAPIXELS)  # in MB, at 16 bits to a channel
    image = reader.read()
    QImageReader.setAllocationLimit(usual)
    if image.isNull():
        raise MapError(
            f"{path.name} cannot be read as a picture: {reader.errorString()}. "
            "Export it as a PNG or a JPEG first."
        )
    # The pixels alone: Qt would write back any text that it read.
    bare = QImage(
        image.constBits(), image.width(), image.height(), image.bytesPerLine(), image.format()
    )
    bare.setColorTable(image.colorTable())
    data = _encoded(bare, b"png") if reader.format() != b"jpeg" or bare.hasAlphaChannel() else b""
    if not data or (len(data) > _LARGEST_PNG and not bare.hasAlphaChannel()):
        data = _encoded(bare, b"jpeg")
    scale = side / max(image.width(), image.height())
    size = round(image.width() * scale, 3), round(image.height() * scale, 3)
    return PictureTable(centre=centre, size=size, data=data)


def _encoded(image: QImage, format: bytes) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, format)
    writer.setQuality(88 if format == b"jpeg" else -1)
    if not writer.write(image):
        raise MapError(f"The picture cannot be stored: {writer.errorString()}.")
    return bytes(buffer.data().data())
