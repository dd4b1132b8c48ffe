"""What else is waiting: the other open prompts, and the players still to act."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QFrame, QLayout

from forlorn.app.widgets.glyphs import Banners, icon_glyph, marks
from forlorn.app.widgets.layout import column, frame, row
from forlorn.app.widgets.text import Line, tag, tooltip
from forlorn.app.widgets.tiles import Tile
from forlorn.campaign.asking import Asked
from forlorn.campaign.notes import Note

PROMPT_ROW = 27


def prompt_tile(asked: Asked, banners: Banners, *, chosen: bool) -> Tile:
    tone = "muted" if asked.optional else "accent"
    icon = "circle-outline" if asked.optional else "circle" if asked.aside else "arrow-right"
    glyphs = marks(banners, asked.actor) or [icon_glyph(icon, tone, 13)]
    title = Line(asked.title, "", "muted" if asked.optional and not chosen else "")
    players = asked.prompt.players if asked.prompt else ()
    sides = [emblem for player in players for emblem in marks(banners, player)]
    content = row(*glyphs, title, None, row(*sides, gap=0), gap=7, margins=(8, 0, 8, 0))
    tile = Tile(asked.title, content, flat=True)
    names = (banners[player].name for player in players or [asked.actor] if player in banners)
    tile.setToolTip(tooltip(" against ".join(names)))
    tile.setAccessibleDescription("Optional" if asked.optional else "")
    tile.setFixedHeight(PROMPT_ROW)
    tile.setCheckable(True)
    tile.setChecked(chosen)
    return tile


def line_up(notes: Sequence[Note], banners: Banners, acting: str) -> list[QFrame]:
    """A block for each run of one player's notes. Only the first lists what is to be done."""
    blocks: list[QFrame] = []
    for place, (player, run) in enumerate(groupby(notes, lambda note: note.player)):
        own = list(run)
        now = place == 0 and player == acting
        name = banners[player].name if player in banners else "The organiser"
        when = (
            tag("Now", "", "accent")
            if now
            else tag("Next" if place == (notes[0].player == acting) else "", "small")
        )
        tasks = [icon_glyph(note.icon, "muted", 14) for note in own[:3] if note.icon and not now]
        head = row(
            *marks(banners, player), Line(name, "strong" if now else "name"), *tasks, None, when
        )
        details = [_detail(note) for note in own] if now else []
        layout = column(head, *details, gap=2, margins=(8, 6, 8, 6) if now else (8, 3, 8, 3))
        blocks.append(frame(layout, "mine" if now else ""))
    return blocks


def _detail(note: Note) -> QLayout:
    glyphs = [icon_glyph(note.icon, "muted", 15)] if note.icon else []
    where = tag(note.aside or note.territory, "small")
    return row(*glyphs, Line(note.title, "muted"), None, where, gap=6, margins=(26, 0, 0, 0))
