import pytest
from PySide6.QtWidgets import QPushButton

from forlorn.app.desktop.panels.standings import StandingsPanel
from forlorn.campaign.records import ORGANISER
from forlorn.rules import reports
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.demo import demo_campaign


@pytest.mark.parametrize("wide", [False, True])
def test_a_long_total_keeps_every_digit(qtbot, themed, wide):
    campaign = demo_campaign(RULE_SETS["forlorn"], players=3, turns=1, seed=1)
    campaign.enter("gift", ORGANISER, lambda run: run.tx.award("p1", "vp", 88_000, "gift", "Gift"))
    qtbot.addWidget(panel := StandingsPanel(wide=wide))
    panel.show_standings(reports.standings(campaign.view()), "")
    panel.show()
    totals = panel.findChildren(QPushButton)
    [total] = [each for each in totals if each.text().startswith("88")]
    assert total.fontMetrics().horizontalAdvance(total.text()) <= total.width() - 2
