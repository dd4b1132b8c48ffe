from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.map.files import read_map
from forlorn.rules.catalogue import DEFAULT_RULES, rule_set
from forlorn.rules.tools.bots.play import play
from tests.app.driver import Driver


@pytest.fixture(autouse=True)
def no_unanswered_message(qapp):
    """A message box that a test did not expect would hang it for good."""
    seen = [None]

    def look():
        box = qapp.activeModalWidget()
        last, seen[0] = seen[0], box
        if isinstance(box, QMessageBox) and box is last:
            box.reject()
            raise AssertionError(box.text())

    timer = QTimer(interval=1000)
    timer.timeout.connect(look)
    timer.start()
    yield
    timer.stop()


@pytest.fixture(autouse=True)
def quick_hands(monkeypatch):
    """Tests answer faster than a doubled click."""
    monkeypatch.setattr("forlorn.app.desktop.window.screen.BOUNCE_MS", 0)


@pytest.fixture
def open_at(qtbot, tmp_path):
    """A window on a campaign that bots have played up to a kind of step, or to its end."""

    def open_at(step, names=("Ann", "Bob", "Cy"), pin="", **options):
        rules = rule_set(DEFAULT_RULES)
        founding = Founding(
            name="R&D <i>Reach</i>",
            rules=rules,
            map=read_map(rules.map),
            entrants=[Entrant(name, pin=pin) for name in names],
            options={"orders": "in_turn"} | options,
        )
        for generator in map(Random, range(1, 40)):  # a rare step does not come in every campaign
            campaign = Campaign.found(founding, generator=generator)
            play(campaign, generator, lambda asked: type(asked.step) is step)
            if step is None or not campaign.view().clock.finished:
                break
        campaign.save_as(tmp_path / "club.forlorn")
        return Driver(qtbot, campaign)

    return open_at
