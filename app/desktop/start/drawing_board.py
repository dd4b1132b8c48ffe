"""The way from the main window into the map editor and the designer, and on to a campaign."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from forlorn.campaign.engine import Campaign
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map

if TYPE_CHECKING:
    from forlorn.app.desktop.designer.window import Designer
    from forlorn.app.desktop.editor.window import MapEditor


class DrawingBoard:
    """Each is a window of its own, so that it can stay open beside a campaign."""

    def __init__(self, window: QWidget, show_campaign: Callable[[Campaign], None]) -> None:
        self._window, self._show_campaign = window, show_campaign
        self.editor: MapEditor | None = None
        self.designer: Designer | None = None

    def open(self) -> None:
        from forlorn.app.desktop.editor.window import MapEditor  # only now, to keep launch quick

        if self.editor is None or not self.editor.isVisible():
            if self.editor:
                self.editor.deleteLater()
            self.editor = MapEditor()
            self.editor.map_ready.connect(partial(self._start, self.editor))
        _bring_forward(self.editor)

    def open_designer(self) -> None:
        from forlorn.app.desktop.designer.window import Designer  # likewise

        if self.designer is None or not self.designer.isVisible():
            if self.designer:
                self.designer.deleteLater()
            self.designer = Designer()
            self.designer.ready.connect(partial(self._start, self.designer, None))
        _bring_forward(self.designer)

    def close(self) -> bool:
        """False if the user would rather go on with unsaved work."""
        return all(
            each.close() for each in (self.editor, self.designer) if each and each.isVisible()
        )

    def _start(self, source: QWidget, map: Map | None, rules: RuleSet) -> None:
        from forlorn.app.desktop.start.wizard import NewCampaignWizard

        wizard = NewCampaignWizard(source)
        wizard.use_map(map, rules)
        if wizard.exec():
            self._show_campaign(wizard.campaign)
            source.close()
            self._window.activateWindow()
        wizard.deleteLater()


def _bring_forward(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()
