"""What else is waiting: the other open prompts, and the players still to act."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, repeat
from typing import Self

from PySide6.QtWidgets import QFrame, QLayout, QMenu

from forlorn.app.widgets.glyphs import Banners, icon_glyph, marks
from forlorn.app.widgets.layout import Part, column, frame, row
from forlorn.app.widgets.text import Line, literal, shortened, tag, tooltip
from forlorn.app.widgets.tiles import Tile
from forlorn.campaign.asking import Asked
from forlorn.campaign.notes import Note

PROMPT_ROW = 27


@dataclass(frozen=True)
class Listed:
    """As much of an open prompt as its row shows."""

    id: str
    title: str
    actor: str
    players: tuple[str, ...]
    optional: bool
    aside: bool

    @classmethod
    def of(cls, asked: Asked) -> Self:
        players = tuple(asked.prompt.players) if asked.prompt else ()
        return cls(asked.id, asked.title, asked.actor, players, asked.optional, asked.aside)


def prompt_tile(
    asked: Listed, banners: Banners, choose: Callable[[str], None], *, chosen: bool
) -> Tile:
    tone = "muted" if asked.optional else "accent"
    icon = "circle-outline" if asked.optional else "circle" if asked.aside else "arrow-right"
    glyphs = marks(banners, asked.actor) or [icon_glyph(icon, tone, 13)]
    title = Line(asked.title, "", "muted" if asked.optional and not chosen else "")
    sides = [emblem for player in asked.players for emblem in marks(banners, player)]
    content = row(*glyphs, title, None, row(*sides, gap=0), gap=7, margins=(8, 0, 8, 0))
    tile = Tile(asked.title, content, flat=True)
    names = (banners[player].name for player in asked.players if player in banners)
    tile.setToolTip(tooltip(" against ".join(names)))
    tile.setAccessibleDescription("Optional" if asked.optional else "")
    tile.setFixedHeight(PROMPT_ROW)
    tile.setCheckable(True)
    tile.clicked.connect(lambda: choose(asked.id))
    return tile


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


def line_up(notes: Sequence[Note], banners: Banners, acting: str) -> list[Part]:
    """A block for each run of one player's notes. Only the first lists what is to be done."""
    places = ["Now", "Next"] if notes[0].player == acting else ["Next"]
    runs = (list(run) for _, run in groupby(notes, lambda note: note.player))
    return [
        Part(_block, own, banners, when)
        for own, when in zip(runs, chain(places, repeat("")), strict=False)
    ]


def _block(own: list[Note], banners: Banners, when: str) -> QFrame:
    player, now = own[0].player, when == "Now"
    name = banners[player].name if player in banners else "The organiser"
    place = tag(when, "", "accent") if now else tag(when, "small")
    tasks = [icon_glyph(note.icon, "muted", 14) for note in own[:3] if note.icon and not now]
    head = row(
        *marks(banners, player), Line(name, "strong" if now else "name"), *tasks, None, place
    )
    details = [_detail(note) for note in own] if now else []
    layout = column(head, *details, gap=2, margins=(8, 6, 8, 6) if now else (8, 3, 8, 3))
    return frame(layout, "mine" if now else "")


def _detail(note: Note) -> QLayout:
    glyphs = [icon_glyph(note.icon, "muted", 15)] if note.icon else []
    where = tag(note.aside or note.territory, "small")
    return row(*glyphs, Line(note.title, "muted"), None, where, gap=6, margins=(26, 0, 0, 0))
