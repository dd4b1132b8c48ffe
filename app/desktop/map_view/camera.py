"""Which part of the map the widget shows."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from forlorn.app.painting.map_painter import fit

_CLOSEST = 5  # pixels to the unit of a usual territory
_COMFORTABLE = 0.42  # of that: as close as it goes unasked
_WORTH_A_ZOOM = 1.3


class Camera:
    def __init__(self, leeway: float = 1) -> None:
        """With `leeway` it can draw back until the scene is that many times smaller than fits."""
        self._leeway = leeway
        self.transform = QTransform()
        self.fitted = True
        self._scene = QRectF(0, 0, 1, 1)
        self.frame = QRectF(0, 0, 1, 1)
        self._closest = 1.0

    @property
    def scale(self) -> float:
        return self.transform.m11()

    def show(self, scene: QRectF, territory_size: float) -> None:
        self.set_scene(scene, territory_size)
        self.fit()

    def set_scene(self, scene: QRectF, territory_size: float) -> None:
        """Changes how far it may go, without moving it."""
        self._scene = scene
        self._closest = _CLOSEST / territory_size

    def set_frame(self, frame: QRectF) -> None:
        """The part of the widget that nothing floats over."""
        shift = frame.center() - self.frame.center()
        self.frame = frame
        if self.fitted:
            self.fit()
        else:
            self.pan(shift)

    def fit(self) -> None:
        self.fitted = True
        self.transform = fit(self._scene, self.frame)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = self.frame.center() if about is None else about
        whole = fit(self._scene, self.frame).m11()
        scale = min(self.scale * factor, max(self._closest, 2 * whole))
        if self._leeway > 1:
            scale = max(scale, min(self.scale, whole / self._leeway))
        elif scale <= whole * 1.001:
            self.fit()
            return
        self.fitted = False
        offset = about - self.to_map(about) * scale
        self.transform = QTransform(scale, 0, 0, scale, offset.x(), offset.y())

    def pan(self, by: QPointF) -> None:
        """Stops while some of the map is still in the middle, so that it cannot be lost."""
        room = self.transform.mapRect(self._scene).translated(-self.frame.center())
        x = min(max(by.x(), min(0, -room.right())), max(0, -room.left()))
        y = min(max(by.y(), min(0, -room.bottom())), max(0, -room.top()))
        self.transform = self.transform * QTransform.fromTranslate(x, y)

    def reveal(self, area: QRectF) -> None:
        shown = self.transform.mapRect(area)
        if not self.frame.contains(shown):
            self.pan(self.frame.center() - shown.center())

    def framing(self, area: QRectF) -> QRectF | None:
        """The part of the map that shows an area well, or None if the whole of it does."""
        scale = min(fit(area, self.frame).m11(), self._closest * _COMFORTABLE)
        if scale < fit(self._scene, self.frame).m11() * _WORTH_A_ZOOM:
            return None
        if self.frame.contains(self.transform.mapRect(area)) and scale < self.scale * _WORTH_A_ZOOM:
            return self.part
        part = QRectF(QPointF(), self.frame.size() / scale)
        part.moveCenter(area.center())
        return part

    @property
    def part(self) -> QRectF:
        return self.transform.inverted()[0].mapRect(self.frame)

    def look_at(self, part: QRectF) -> None:
        self.fitted = False
        self.transform = fit(part, self.frame)

    def to_map(self, point: QPointF) -> QPointF:
        return self.transform.inverted()[0].map(point)
