import pytest
from PySide6.QtWidgets import QPushButton

from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.app.desktop.panels.summary import table_sketch
from forlorn.app.desktop.widgets.sketch import arranged
from forlorn.campaign.records import ORGANISER
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.reports.reveal import table_since
from forlorn.rules.tools.bots.demo import demo_campaign


@pytest.fixture
def standings():
    campaign = demo_campaign(RULE_SETS["forlorn"], players=3, turns=1, seed=1)
    campaign.enter("gift", ORGANISER, lambda run: run.tx.award("p1", "vp", 88_000, "gift", "Gift"))
    return reports.standings(campaign.view())


@pytest.mark.parametrize("wide", [False, True])
def test_a_long_total_keeps_every_digit(qtbot, themed, standings, wide):
    qtbot.addWidget(panel := StandingsPanel(wide=wide))
    panel.show_standings(standings, "")
    panel.show()
    totals = panel.findChildren(QPushButton)
    [total] = [each for each in totals if each.text().startswith("88")]
    assert total.fontMetrics().horizontalAdvance(total.text()) <= total.width() - 2


def test_so_it_does_in_a_reveal_and_a_summary(qapp, themed, standings):
    _, placed = arranged(table_sketch(list(table_since(standings, standings)), "VP"), 268)
    [total] = [each for each in placed if getattr(each.leaf, "text", "").startswith("88")]
    assert total.leaf.natural_width() <= total.width and total.x + total.width <= 268
