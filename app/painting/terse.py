"""Outlines that take few digits in a PDF.

Qt writes nine digits of any coordinate that is not a whole number, and compressing those is most
of what a page with a map costs. So these are drawn enlarged and rounded, on a painter scaled down.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from PySide6.QtCore import QByteArray, QDataStream, QIODevice, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPen, QTransform

_STEP: Final = [("kind", ">i4"), ("to", ">f8", 2)]

# With no pen, Qt would work out where each point falls on the page, and write that. This one is
# all gap.
_UNSEEN: Final = QPen(QColor("white"), 1, c=Qt.PenCapStyle.FlatCap)
_UNSEEN.setDashPattern([1, 9_999_999])
_UNSEEN.setDashOffset(2)


class Part(NamedTuple):
    path: QPainterPath
    fill: QBrush
    edge: QPen


def part(path: QPainterPath, fill: str | QColor | None, edge: QPen | None = None) -> Part:
    brush = QBrush() if fill is None else QBrush(QColor(fill))
    return Part(path, brush, edge or QPen(Qt.PenStyle.NoPen))


def in_pdf(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Pdf


class Terse:
    """Parts in plain colours, true to one step in `fineness` of their unit."""

    def __init__(self, parts: Iterable[Part], fineness: float) -> None:
        self._fineness = fineness
        self._parts = [
            Part(_rounded(path, fineness), fill, _widened(edge, fineness))
            for path, fill, edge in parts
        ]

    def draw(self, painter: QPainter, x: float = 0, y: float = 0, size: float = 1) -> None:
        before, scale = painter.worldTransform(), size / self._fineness
        painter.setWorldTransform(QTransform(scale, 0, 0, scale, x, y), True)
        for path, fill, edge in self._parts:
            painter.setPen(edge)
            painter.setBrush(fill)
            painter.drawPath(path)
        painter.setWorldTransform(before)


def _rounded(path: QPainterPath, fineness: float) -> QPainterPath:
    """In Qt's binary form, where a count of steps is followed by each one's kind and point."""
    import numpy as np  # only now: the first window has icons, and no other use for it

    stored, rounded = QByteArray(), QPainterPath()
    QDataStream(stored, QIODevice.OpenModeFlag.WriteOnly) << path
    data = bytearray(stored.data())
    points = np.frombuffer(data, _STEP, int.from_bytes(data[:4]), 4)["to"]
    points[:] = np.rint(points * fineness)
    QDataStream(QByteArray(data)) >> rounded
    return rounded


def _widened(edge: QPen, fineness: float) -> QPen:
    if edge.style() == Qt.PenStyle.NoPen:
        return _UNSEEN
    wide = QPen(edge)
    wide.setWidthF(edge.widthF() * fineness)
    return wide
