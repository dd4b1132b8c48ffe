import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from forlorn.app.desktop.map_view.view import MapView
from forlorn.map.files import parse_map
from tests.map.texts import open_grid


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_a_real_click_just_inside_each_corner_picks_that_hex(qtbot, orientation):
    map, view, picked = parse_map(open_grid(3, orientation)), MapView(), []
    qtbot.addWidget(view)
    view.set_map(map)
    view.show()
    view.picked.connect(picked.append)
    scale = (view.point_of("0/1").y() - view.point_of("0/0").y()) / map.territories["0/1"].centre[1]
    for id, territory in map.territories.items():
        middle_x, middle_y = territory.centre
        for x, y in territory.shape.exterior.coords[:6]:
            out = QPoint(round((x - middle_x) * 0.96 * scale), round((y - middle_y) * 0.96 * scale))
            QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(id) + out)
    assert picked == [id for id in map.territories for _ in range(6)]
