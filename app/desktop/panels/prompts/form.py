"""Fill in a form."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QWidget

from forlorn.app.desktop.map_view.view import Highlight
from forlorn.app.desktop.panels.prompts.base import PromptPanel, Stage, Unfinished
from forlorn.app.desktop.panels.prompts.editor import Editor
from forlorn.app.desktop.panels.prompts.fields import PlaceEditor, editor_for
from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import column, frame, grid
from forlorn.app.desktop.widgets.sketch import Words
from forlorn.app.desktop.widgets.text import Fold
from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Answer, Form

LAID_OUT_MS = 30  # nested layouts take several passes of the event loop to grow

_MOST_PINS = 10  # the icon set has no higher number


class _Group(QFrame):
    """A run of fields under one heading, which may fold away."""

    turned = Signal()
    unfolded = Signal(QWidget)  # its first field

    def __init__(
        self, title: str, editors: Sequence[Editor[Any]], per_row: int, *, card: bool
    ) -> None:
        super().__init__()
        self.editors = editors
        self.is_open = not editors[0].field.folded
        boxes = grid(((e, e.span) for e in editors), per_row, 12)
        body = None if self.is_open else frame(boxes)
        layout = column(body or boxes, None, gap=5)
        if card:
            self.setProperty("role", "sheet")
            layout.setContentsMargins(14, 10, 14, 11)
        self.setLayout(layout)
        if body:
            layout.insertWidget(0, fold := Fold(title or "More", body))
            fold.toggled.connect(self._turn)
            body.raise_()  # after its heading, for the Tab key
        elif title:
            layout.insertWidget(0, Drawing(Words(title, "caption")))

    def _turn(self, open: bool) -> None:
        self.is_open = open
        self.turned.emit()
        QTimer.singleShot(LAID_OUT_MS, self, self._announce)

    def _announce(self) -> None:
        if first := next((each for each in self.editors if each.isVisible()), None):
            self.unfolded.emit(first)


class FormPanel(PromptPanel[Form]):
    def __init__(
        self, prompt: Form, stage: Stage, parent: QWidget | None = None, *, inset: bool = False
    ) -> None:
        """One that is `inset` in a card has its groups side by side, and no cards of its own."""
        self._inset = inset
        self._earlier: Mapping[str, Answer] = {}
        super().__init__(prompt, stage, parent)

    def build(self) -> QLayout:
        self.editors = [editor_for(type(each))(each, self.stage) for each in self.prompt.fields]
        runs = [list(run) for _, run in groupby(self.editors, lambda editor: editor.field.group)]
        room = self.stage.per_row
        widths = [sum(editor.span for editor in run) for run in runs]
        # Such as the scores and each side's losses, of which the last would take a row alone.
        in_one_row = self._inset and len(runs) > 2 and sum(widths) < 3 * room
        self._groups = [
            _Group(
                run[0].field.group,
                run,
                width if in_one_row else room,
                card=room > 1 and not self._inset,
            )
            for run, width in zip(runs, widths, strict=True)
        ]
        for group in self._groups:
            group.turned.connect(self._update)
            group.unfolded.connect(self.attended)
        self._place_tiles = QButtonGroup(self)
        self._last_pick = ""
        for editor in self.editors:
            editor.changed.connect(self._update)
            if isinstance(editor, PlaceEditor):  # the map fills it in, even when it is folded away
                editor.furnish()
                self._place_tiles.addButton(editor.control)
        self._place_tiles.buttonClicked.connect(self._switch_place)
        if in_one_row:
            layout = grid(zip(self._groups, widths, strict=True), max(sum(widths), 2 * room), 10)
        else:
            layout = grid(((group, 1) for group in self._groups), 2 if self._inset else 1, 10)
        self.setLayout(layout)  # now, or showing a group would open it as a window
        self._update()
        return layout

    def follow(self, earlier: Mapping[str, Answer]) -> None:
        """Take note of fields of the same form that are answered elsewhere."""
        self._earlier = earlier
        self._update()

    def draft(self) -> dict[str, Answer]:
        for editor in self._asked():
            if editor.answer() is None:
                where = " on the map" if isinstance(editor, PlaceEditor) else ""
                raise Unfinished(f"Still to answer{where}: {editor.field.label}")
        return {editor.field.key: editor.answer() for editor in self._asked()}

    def first_stop(self) -> QWidget | None:
        editor = next((each for each in self._asked() if not each.field.folded), None)
        return None if editor is None or isinstance(editor, PlaceEditor) else editor.control

    def highlight(self) -> Highlight:
        place = self._active_place()
        if place is None:
            return super().highlight()
        return Highlight(
            lit=frozenset(place.field.legal),
            selected=place.value() or "",
            pins=tuple(each.value() or "" for each in self._numbered()),
        )

    def typed(self) -> dict[str, Answer]:
        """What is in each box, finished or not."""
        return {editor.field.key: editor.answer() for editor in self.editors}

    def pick(self, territory: str, *, extend: bool = False) -> bool:
        place = self._active_place()
        if place is None or territory not in place.field.legal:
            return False
        place.set_value(territory)
        places = self._places()
        later = places[places.index(place) + 1 :] or [e for e in places if e.value() is None]
        self._last_pick = "" if later else territory
        if later:
            later[0].control.setChecked(True)
            self.attended.emit(later[0])
        self._update()
        return True

    def rests_on(self, territory: str) -> bool:
        return territory == self._last_pick

    def why_not(self, territory: str) -> str:
        place = self._active_place()
        return (
            place.field.why_not(territory) if place and territory not in place.field.legal else ""
        )

    def _asked(self) -> list[Editor[Any]]:
        """The editors whose fields apply, given the answers before them."""
        answers = dict(self._earlier)
        for editor in self.editors:
            if editor.field.applies(answers):
                answers[editor.field.key] = editor.answer()
        return [editor for editor in self.editors if editor.field.key in answers]

    def _places(self) -> list[PlaceEditor]:
        return [editor for editor in self._asked() if isinstance(editor, PlaceEditor)]

    def _numbered(self) -> list[PlaceEditor]:
        places = self._places()
        return places if 1 < len(places) <= _MOST_PINS else []

    def _active_place(self) -> PlaceEditor | None:
        return next((place for place in self._places() if place.control.isChecked()), None)

    def _switch_place(self) -> None:
        self._last_pick = ""
        self.changed.emit()

    def _update(self) -> None:
        asked = self._asked()
        wanted = (each for group in self._groups if group.is_open for each in group.editors)
        bare = [each for each in wanted if not each.furnished]
        for editor in bare:
            editor.furnish()
        for editor in self.editors:
            editor.set_asked(editor in asked)
        answers = dict(self._earlier)
        for editor in asked:
            if editor.furnished:
                control = editor.control
                editor.follow(answers)
                if editor.control is not control:  # it has made its boxes afresh
                    bare.append(editor)
            with suppress(Refusal):  # a rule is shown only checked answers
                answers[editor.field.key] = editor.field.check(editor.answer())
        for number, place in enumerate(self._numbered(), 1):
            place.set_number(number)
        if self._active_place() is None and (places := self._places()):
            places[0].control.setChecked(True)
        if bare:
            self.grew.emit()
        self.changed.emit()
