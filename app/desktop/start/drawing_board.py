"""The way from the main window into the map editor, and from there into a campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from forlorn.campaign.engine import Campaign
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map

if TYPE_CHECKING:
    from forlorn.app.desktop.editor.window import MapEditor


class DrawingBoard:
    """The editor is a window of its own, so that it can stay open beside a campaign."""

    def __init__(self, window: QWidget, show_campaign: Callable[[Campaign], None]) -> None:
        self._window, self._show_campaign = window, show_campaign
        self.editor: MapEditor | None = None

    def open(self) -> None:
        from forlorn.app.desktop.editor.window import MapEditor  # only now, to keep launch quick

        if self.editor is None or not self.editor.isVisible():
            if self.editor:
                self.editor.deleteLater()
            self.editor = MapEditor()
            self.editor.map_ready.connect(self._start)
        self.editor.show()
        self.editor.raise_()
        self.editor.activateWindow()

    def close(self) -> bool:
        """False if the user would rather go on with unsaved work."""
        return self.editor is None or not self.editor.isVisible() or self.editor.close()

    def _start(self, map: Map, rules: RuleSet) -> None:
        from forlorn.app.desktop.start.wizard import NewCampaignWizard

        wizard = NewCampaignWizard(self.editor)
        wizard.use_map(map, rules)
        if wizard.exec():
            self._show_campaign(wizard.campaign)
            self.close()
            self._window.activateWindow()
        wizard.deleteLater()
