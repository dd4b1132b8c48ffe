import pytest

from forlorn.app.desktop.panels.prompts import PANELS
from forlorn.app.desktop.panels.prompts.base import Stage
from forlorn.map.files import read_map
from forlorn.rules.mechanics.display.board import Banner
from tests.app import hands

BANNERS = {"p1": Banner("p1", "R&D", "#56B4E9", "shield")}


@pytest.fixture
def show(qtbot, themed):
    stage = Stage(read_map("forlorn"), BANNERS)

    def show(prompt):
        panel = PANELS[type(prompt)](prompt, stage)
        qtbot.addWidget(panel)
        panel.show()
        panel.activateWindow()
        hands.settle()
        return panel

    return show
