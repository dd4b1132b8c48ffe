"""The prompts that are answered on the map."""

from PySide6.QtWidgets import QLayout

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.panels.prompts.base import Alternative, PromptPanel, Unfinished
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import card, column, row
from forlorn.app.desktop.widgets.text import label
from forlorn.campaign.prompts import PickPath, PickTerritory


class TerritoryPanel(PromptPanel[PickTerritory]):
    def build(self) -> QLayout:
        self._picked = ""
        self._shown = label("", "strong")
        self._card = card(row(icon_glyph("map-marker", "accent"), self._shown))
        self._card.hide()
        return column(self._card)

    def draft(self) -> str:
        if not self.prompt.legal:
            raise Unfinished("There is nowhere to pick.")
        if not self._picked:
            raise Unfinished("Pick a lit place on the map.")
        return self._picked

    def alternatives(self) -> list[Alternative]:
        return [Alternative(self.prompt.decline, None)] if self.prompt.decline else []

    def highlight(self) -> Highlight:
        return Highlight(
            lit=frozenset(self.prompt.legal), selected=self._picked or self.prompt.territory
        )

    def pick(self, territory: str, *, extend: bool = False) -> bool:
        if territory not in self.prompt.legal:
            return False
        self._picked = territory
        body = self.stage.map.bodies[self.stage.map.territories[territory].body]
        self._shown.setText(f"{self.stage.place(territory)}, {body.name}")
        self._card.show()
        self.changed.emit()
        return True

    def rests_on(self, territory: str) -> bool:
        return territory == self._picked

    def why_not(self, territory: str) -> str:
        return "" if territory in self.prompt.legal else self.prompt.why_not(territory)


class PathPanel(PromptPanel[PickPath]):
    def build(self) -> QLayout:
        self._path: tuple[str, ...] = ()
        self._shown = label("", "strong")
        self._card = card(self._shown)
        self._card.hide()
        return column(self._card)

    def draft(self) -> list[str]:
        if not self.prompt.routes:
            raise Unfinished("There is nowhere to go.")
        if not self._path:
            raise Unfinished("Click a lit place. Shift-click to go step by step.")
        return list(self._path)

    def alternatives(self) -> list[Alternative]:
        stay = [] if self.prompt.fault([]) else [Alternative(self.prompt.stay, [])]
        return stay + [
            Alternative(each.label, each.id, each.blocked or each.detail, bool(each.blocked))
            for each in self.prompt.shortcuts
        ]

    def highlight(self) -> Highlight:
        return Highlight(
            lit=frozenset(self.prompt.routes),
            selected=self._path[-1] if self._path else "",
            origin=self.prompt.origin,
            path=self._path,
        )

    def pick(self, territory: str, *, extend: bool = False) -> bool:
        if territory == self.prompt.origin and not extend:
            self._path = ()
        elif extend:
            # Kept even if it is at fault, so that the panel can say why; a step back mends it.
            walked = self._path
            kept = walked[: walked.index(territory)] if territory in walked else walked
            self._path = (*(kept[:-1] if kept and self.prompt.fault(kept) else kept), territory)
        elif territory in self.prompt.routes:
            if not self.rests_on(territory):
                self._path = self.prompt.routes[territory]
        else:
            return False
        stops = (self.prompt.origin, *self._path)
        names = *map(self.stage.map.called, stops[:-1]), *map(self.stage.place, stops[-1:])
        self._shown.setText("  ›  ".join(names))
        self._card.setVisible(bool(self._path))
        self.changed.emit()
        return True

    def rests_on(self, territory: str) -> bool:
        return self._path[-1:] == (territory,) and not self.prompt.fault(self._path)

    def why_not(self, territory: str) -> str:
        reachable = territory in self.prompt.routes or territory == self.prompt.origin
        return "" if reachable else self.prompt.why_not(territory)
