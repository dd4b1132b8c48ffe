"""A link as a QR code."""

import segno
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QTransform


def paint_qr(link: str, painter: QPainter, square: QRectF) -> None:
    """Black on white whatever the theme, with the margin that a camera needs."""
    rows, dark = list(segno.make_qr(link, error="m").matrix_iter()), QPainterPath()
    for y, row in enumerate(rows):
        for x in (x for x, module in enumerate(row) if module):
            dark.addRect(x, y, 1, 1)
    scale = square.width() / len(rows)
    placing = QTransform(scale, 0, 0, scale, square.left(), square.top())
    painter.fillRect(square, Qt.GlobalColor.white)
    painter.fillPath(placing.map(dark), Qt.GlobalColor.black)
