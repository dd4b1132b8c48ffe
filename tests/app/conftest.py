from itertools import count
from random import Random

import pytest
from PySide6.QtCore import QSettings

from forlorn.app.desktop.widgets import progress
from forlorn.app.desktop.widgets.theme import apply_theme
from forlorn.app.painting.palette import DARK


@pytest.fixture(autouse=True)
def no_reveals(monkeypatch):
    """Each would stand between a test and its next click."""
    monkeypatch.setattr("forlorn.app.desktop.window.screen.CampaignScreen.plays_reveals", False)


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory):
    """Keeps every test away from the settings of whoever runs it."""
    folder = str(tmp_path_factory.mktemp("settings"))
    for format in (QSettings.Format.IniFormat, QSettings.Format.NativeFormat):
        QSettings.setPath(format, QSettings.Scope.UserScope, folder)


@pytest.fixture(autouse=True)
def no_progress_bar(monkeypatch):
    """However busy the machine is, so that none is taken for the dialog that a test waits for."""
    monkeypatch.setattr(progress, "UNNOTICED", float("inf"))


@pytest.fixture
def progress_at_once(no_progress_bar, monkeypatch):
    monkeypatch.setattr(progress, "UNNOTICED", 0)


@pytest.fixture
def themed(qapp):
    apply_theme(DARK)


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """So that a campaign which is started as a user would start it plays alike in every run."""
    seeds = count(1)
    monkeypatch.setattr("forlorn.campaign.engine.SystemRandom", lambda: Random(next(seeds)))
