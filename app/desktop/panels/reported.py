"""What the players have reported of a battle, for the organiser to accept or overrule."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from forlorn.app.desktop.widgets.drawing import Drawing
from forlorn.app.desktop.widgets.layout import Item, column, row
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.messages import run
from forlorn.app.desktop.widgets.notes import note_sketch
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.campaign.prompts import Answer
from forlorn.campaign.view import View
from forlorn.rules.mechanics import album
from forlorn.rules.mechanics import result_reports as reports
from forlorn.rules.mechanics.battles.battle import Battle

_THUMB = QSize(64, 44)


def reported(view: View, id: str, banners: Banners, accept: Callable[[Answer], None]) -> list[Item]:
    """Nothing, unless a phone has been heard from or the battle has a photo."""
    photos = {
        each.sender or each.id: _photo(
            each.jpeg, view.name(each.sender) if each.sender else "The organiser"
        )
        for each in album.photos(view, id).get(id, ())
    }
    items: list[Item] = []
    if standing := reports.where_it_stands(view, view.get(Battle, id)):
        items.append(label(standing, "strong", "bad" if reports.is_disputed(view, id) else ""))
    for note in reports.report_notes(view, id):
        take = partial(accept, reports.as_answer(view, id, note.player))
        agree = button("Accept", icon="check-bold", does=take)
        agree.setAccessibleName(f"Accept {view.name(note.player)}’s report")
        words = Drawing(note_sketch(note, banners))
        photo = [photos.pop(note.player)] if note.player in photos else []
        items.append(row(words, *photo, agree, grows=words))
    return [*items, row(*photos.values(), None)] if photos else items


def _photo(jpeg: bytes, sender: str) -> QWidget:
    picture, title = QPixmap(), f"{sender}’s photo"
    picture.loadFromData(jpeg)

    def enlarge() -> None:
        dialog = QDialog(thumb.window())
        dialog.setWindowTitle(title)
        room = picture.size().boundedTo(thumb.screen().availableSize() * 0.85)
        smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        dialog.setLayout(column(QLabel(pixmap=picture.scaled(room, *smooth))))
        run(dialog)

    thumb = named(title, button("", "link", does=enlarge))
    thumb.setIcon(picture)
    thumb.setIconSize(_THUMB)
    return thumb
