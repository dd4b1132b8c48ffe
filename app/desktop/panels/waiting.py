"""What else is waiting: the other open prompts, and the players still to act."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Self

from msgspec import Struct
from PySide6.QtWidgets import QMenu

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Part, Reusable
from forlorn.app.desktop.widgets.marks import Banners, Icon, marks
from forlorn.app.desktop.widgets.sketch import Box, Rule, Sketch, Words, across, down
from forlorn.app.desktop.widgets.text import literal, shortened
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.campaign.asking import Asked
from forlorn.campaign.notes import Note

PROMPT_ROW = 27


class Listed(Struct, frozen=True):
    """As much of an open prompt as its row shows."""

    id: str
    title: str
    actor: str
    players: tuple[str, ...]
    optional: bool
    aside: bool
    chosen: bool = False

    @classmethod
    def of(cls, asked: Asked) -> Self:
        players = tuple(asked.prompt.players) if asked.prompt else ()
        return cls(asked.id, asked.title, asked.actor, players, asked.optional, asked.aside)


class PromptTile(Tile, Reusable):
    def __init__(self, asked: Listed, banners: Banners, choose: Callable[[str], None]) -> None:
        super().__init__("", Sketch(), flat=True)
        self._banners = banners
        self.setFixedHeight(PROMPT_ROW)
        self.setCheckable(True)
        self.clicked.connect(lambda: choose(self._id))
        self.reuse(asked)

    def reuse(self, shown: Listed) -> None:
        self._id, banners, optional = shown.id, self._banners, shown.optional
        icon = "circle-outline" if optional else "circle" if shown.aside else "arrow-right"
        mark = Icon(icon, "muted" if optional else "accent", size=13)
        title = Words(shown.title, "", "muted" if optional and not shown.chosen else "", "cut")
        sides = [emblem for player in shown.players for emblem in marks(banners, player)]
        line = across(*marks(banners, shown.actor) or [mark], title, across(*sides, gap=0), gap=7)
        names = (banners[player].name for player in shown.players if player in banners)
        self.show_sketch(Box(line, (8, 0, 8, 0)), " against ".join(names))
        self.setAccessibleName(shown.title)
        self.setAccessibleDescription("Optional" if optional else "")


def fill_prompt_menu(
    menu: QMenu, prompts: Sequence[Asked], banners: Banners, choose: Callable[[str], None]
) -> None:
    """Every open prompt and whom it concerns, with the optional ones under a line."""
    menu.clear()
    for _, group in groupby(map(Listed.of, prompts), lambda asked: asked.optional):
        menu.addSeparator()
        for asked in group:
            players = [each for each in asked.players or [asked.actor] if each in banners]
            names = " v ".join(shortened(banners[each].name, 20) for each in players)
            text = " · ".join(filter(None, (shortened(asked.title, 60), names)))
            menu.addAction(literal(text), partial(choose, asked.id))


def line_up(notes: Sequence[Note], banners: Banners, acting: str) -> Iterator[Part]:
    """A line for each run of one player's notes. Only the one who acts now has theirs listed."""
    runs = [list(run) for _, run in groupby(notes, lambda note: note.player)]
    yield Part(Drawing, Box(down(Rule(), Words("Still to act", "caption"), gap=10), (8, 6, 8, 4)))
    if notes[0].player == acting:
        yield Part(Drawing, _acting(runs.pop(0), banners), "mine")
    if runs:
        lines = (_waiting(own, banners, next=own is runs[0]) for own in runs)
        yield Part(Drawing, Box(down(*lines), (8, 3, 8, 3)))


def _acting(own: list[Note], banners: Banners) -> Sketch:
    head = across(*_who(own[0].player, banners, "strong"), Words("Now", "", "accent", "tag"))
    return Box(down(head, *map(_detail, own), gap=2), (8, 6, 8, 6))


def _waiting(own: list[Note], banners: Banners, *, next: bool) -> Sketch:
    tasks = [Icon(note.icon, "muted", size=14) for note in own[:3] if note.icon]
    place = Words("Next" if next else "", "small", fit="tag")
    return across(*_who(own[0].player, banners, "name"), *tasks, None, place)


def _who(player: str, banners: Banners, role: str) -> list[Sketch]:
    name = banners[player].name if player in banners else "The organiser"
    return [*marks(banners, player), Words(name, role, fit="cut")]


def _detail(note: Note) -> Sketch:
    icons = [Icon(note.icon, "muted", size=15)] if note.icon else []
    where = Words(note.aside or note.territory, "small", fit="tag")
    return Box(across(*icons, Words(note.title, "muted", fit="cut"), where, gap=6), (26, 0, 0, 0))
