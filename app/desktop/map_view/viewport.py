"""What the map in play and the map in the editor share: a camera, and the ways to zoom it."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from forlorn.app.desktop.map_view.camera import Camera
from forlorn.app.desktop.map_view.controls import Controls
from forlorn.app.desktop.map_view.easel import Easel, Layers

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOM_STEP = 1.3


class Viewport(QWidget):
    def __init__(self, camera: Camera, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._camera = camera
        self._easel = Easel()
        self._largest = QSize()  # that it has been
        self._controls = Controls(self)
        self._controls.zoom_in.clicked.connect(self.zoom_in)
        self._controls.zoom_out.clicked.connect(self.zoom_out)
        self._controls.fit.clicked.connect(self.fit)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 180)

    @property
    def sharp(self) -> bool:
        """Whether the last frame was whole. After a zoom or a pan that can take a few."""
        return self._easel.finished

    def fit(self) -> None:
        self._camera.fit()
        self.update()

    def zoom_in(self) -> None:
        self._zoom(_ZOOM_STEP)

    def zoom_out(self) -> None:
        self._zoom(1 / _ZOOM_STEP)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def _zoom_key(self, text: str) -> Callable[[], None] | None:
        return {"+": self.zoom_in, "=": self.zoom_in, "-": self.zoom_out, "0": self.fit}.get(text)

    def _show_layers(self, painter: QPainter, layers: Layers, background: str) -> None:
        camera, size = self._camera, self.size()
        # When a panel closes, the ground that it hid is ready. A fitted map will be redrawn anyway.
        self._largest = self._largest.boundedTo(self.window().size()).expandedTo(size)
        room = size if camera.fitted else self._largest
        self._easel.show(painter, layers, QColor(background), camera.transform, size, room)
        if not self.sharp:
            QTimer.singleShot(0, self, self.update)

    def _zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._camera.zoom(factor, about)
        self.update()
