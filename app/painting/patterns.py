"""What tells owners' ground apart without colour: a border's dashes, and a hatching."""

import math
from typing import Final

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from forlorn.rules.mechanics.display.board import Banner

# Lengths of ink and gap in widths of the line, for a pen with round ends. There are seven borders
# and twelve hatchings, so no two of 84 seats have both alike.
_BORDERS: Final[tuple[tuple[float, ...], ...]] = (
    (),
    (3, 2.2),
    (0.01, 1.8),
    (4, 2, 0.01, 2),
    (8, 2.4),
    (4, 2, 0.01, 2, 0.01, 2),
    (0.01, 1.5, 0.01, 3.6),
)
_SLANTS: Final = (45, 135, 0, 90)
_STROKES: Final[tuple[tuple[float, ...], ...]] = ((), (7, 7), (0.01, 4))
_GAP: Final = 6


def border_dashes(banner: Banner) -> tuple[float, ...]:
    """Empty for an unbroken line."""
    return _BORDERS[banner.seat % len(_BORDERS)]


def draw_hatching(
    painter: QPainter, banner: Banner, path: QPainterPath, size: float, colour: str | QColor
) -> None:
    """Fine lines across an outline. `size` is 1 for a hex of the usual size."""
    kind, slant = divmod(banner.seat, len(_SLANTS))
    dashes = _STROKES[kind % len(_STROKES)]
    pen = QPen(QColor(colour), (0.8 if dashes == _STROKES[2] else 0.4) * size)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    if dashes:
        pen.setDashPattern(list(dashes))
    box, gap = path.boundingRect(), _GAP * size
    reach = math.hypot(box.width(), box.height()) / 2
    count = math.ceil(reach / gap)
    painter.save()
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
    painter.translate(box.center())
    painter.rotate(_SLANTS[slant])
    painter.setPen(pen)
    painter.drawLines([QLineF(-reach, n * gap, reach, n * gap) for n in range(-count, count + 1)])
    painter.restore()
