"""The prompts that are answered on the map."""

from PySide6.QtWidgets import QLayout

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.panels.prompts.base import Alternative, P, PromptPanel, Unfinished
from forlorn.app.desktop.widgets.drawing import Drawing, card_of
from forlorn.app.desktop.widgets.layout import Part, column, refill
from forlorn.app.desktop.widgets.marks import Icon
from forlorn.app.desktop.widgets.sketch import Sketch, Words, across
from forlorn.campaign.prompts import PickPath, PickTerritory


class _PickPanel(PromptPanel[P]):
    """It has nothing to show until there is a pick, and most answers are given without one."""

    def build(self) -> QLayout:
        self._card = column()
        self.hide()
        return self._card

    def _show_pick(self, *line: Sketch) -> None:
        refill(self._card, Part(Drawing, card_of(across(*line)), "card"))
        self.setVisible(bool(line))
        self.changed.emit()


class TerritoryPanel(_PickPanel[PickTerritory]):
    _picked = ""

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
        words = Words(f"{self.stage.place(territory)}, {body.name}", "strong")
        self._show_pick(Icon("map-marker", "accent"), words)
        return True

    def rests_on(self, territory: str) -> bool:
        return territory == self._picked

    def why_not(self, territory: str) -> str:
        return "" if territory in self.prompt.legal else self.prompt.why_not(territory)


class PathPanel(_PickPanel[PickPath]):
    _path: tuple[str, ...] = ()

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
        self._show_pick(*[Words("  ›  ".join(names), "strong")] if self._path else ())
        return True

    def rests_on(self, territory: str) -> bool:
        return self._path[-1:] == (territory,) and not self.prompt.fault(self._path)

    def why_not(self, territory: str) -> str:
        reachable = territory in self.prompt.routes or territory == self.prompt.origin
        return "" if reachable else self.prompt.why_not(territory)
