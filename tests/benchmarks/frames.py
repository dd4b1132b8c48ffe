"""Panning and zooming a map that fills a 1920 × 1080 screen."""

from dataclasses import replace
from statistics import median

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsSimpleTextItem, QGraphicsView

from forlorn.app.desktop.map_view.view import MapView
from forlorn.rules import reports
from tests.app.hands import LEFT, PLAIN, settle
from tests.benchmarks.figures import Figure, clock, milliseconds, most
from tests.benchmarks.saves import VAST
from tests.benchmarks.sitting import show

NOTCHES = 16  # of the wheel: from the whole map to the closest view
STRIDE = QPoint(24, 12)  # of a drag in each frame: the screen's width in under 1.5 seconds
AT_WORST = {
    "Worst zoom: 19 frames in 20 while zooming": 16,
    "… while panning": 16,
    "… the slowest single frame": 16,
    "… all the frames until it is sharp": None,
}


def measure(saves):
    with saves.open(VAST) as campaign:
        map, board = campaign.map, reports.board(campaign.view())
    items = _one_item_each(map, board)
    view = Timed(map, board)
    whole = median(view.during(view.drag))
    afresh = median(sum(view.during(view.forget)) for _ in range(5))
    yield Figure("Whole-map frame, 10,000 hexes", whole, "ms", "an item each", items, times=0.2)
    yield Figure("… with nothing cached", afresh, "ms", "an item each", items)

    vast = view.worst_zoom()
    with saves.open(replace(VAST, hexes=1000)) as campaign:
        small = Timed(campaign.map, reports.board(campaign.view())).worst_zoom()
    for (what, limit), time, baseline in zip(AT_WORST.items(), vast, small, strict=True):
        yield Figure(what, time, "ms", "1,000 hexes", baseline, under=limit)


class Timed(MapView):
    def __init__(self, map, board):
        super().__init__()
        self._frames, self._painted = [], clock()
        self.set_map(map)
        self.set_board(board)
        show(self)
        self._middle = self.rect().center()
        # The view closes in on held land, which is the slowest to draw.
        self._goal = max(
            board.owners, key=lambda t: sum(n in board.owners for n in map.steps(t, limit=3))
        )
        self.during(settle)

    def event(self, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        self._frames.append(milliseconds(super().event, event))  # painted and sent to the screen
        self._painted = clock()
        return True

    def during(self, action):
        """The time of every frame that an action causes, until the view is at rest."""
        self._frames, self._painted = [], clock()
        action()
        while not self.sharp or clock() - self._painted < 0.05:
            settle()
        return self._frames

    def worst_zoom(self):
        """Each of `AT_WORST`, at whichever zoom it is highest. The tour is made only once."""
        zooms = [self._next_zoom() for _ in range(NOTCHES)]
        self.close()
        return [max(each) for each in zip(*zooms, strict=True)]

    def drag(self):
        QTest.mousePress(self, LEFT, PLAIN, self._middle)
        for step in (*range(1, 13), *range(11, -1, -1)):
            QTest.mouseMove(self, self._middle + STRIDE * step)
            QTest.qWait(16)
        QTest.mouseRelease(self, LEFT, PLAIN, self._middle)

    def forget(self):
        self.set_palette(self._palette)

    def _next_zoom(self):
        zooming = self.during(self._turn_wheel)
        panning = self.during(self.drag)
        return most(zooming), most(panning), max(zooming + panning), sum(zooming)

    def _turn_wheel(self):
        at, none = QPointF(self.point_of(self._goal)), Qt.MouseButton.NoButton
        phase = Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(
            self, QWheelEvent(at, at, QPoint(), QPoint(0, 120), none, PLAIN, phase, False)
        )


def _one_item_each(map, board):
    """A frame of the obvious design: a polygon and a label for every hex, and no icons."""
    scene = QGraphicsScene()
    for territory in map.territories.values():
        banner = board.banners.get(board.owners.get(territory.id))
        outline = QPolygonF([QPointF(*corner) for corner in territory.shape.exterior.coords])
        item = scene.addPolygon(outline, QPen(), QColor(banner.colour if banner else "#445544"))
        QGraphicsSimpleTextItem(territory.id, item).setPos(*territory.centre)
    view = QGraphicsView(scene)
    view.setRenderHint(QPainter.RenderHint.Antialiasing)
    show(view)
    view.fitInView(scene.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)
    frame = median(milliseconds(view.viewport().repaint) for _ in range(7))
    view.close()
    return frame
