"""What stands in for the Now panel while the past is on show."""

from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import column, row
from forlorn.app.desktop.widgets.marks import Banners
from forlorn.app.desktop.widgets.text import Line, breakable, button, named, tag
from forlorn.app.desktop.widgets.theme import ground
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.past import Past, Stop
from forlorn.map.direction import isolated
from forlorn.rules import reports
from forlorn.rules.mechanics.own_words import worded

if TYPE_CHECKING:
    from forlorn.app.desktop.session import Session

_BESIDE_TEXT = 54  # the emblem, the padding and the scroll bar
_MOST_LINES = 6  # of one entry; the log has the rest


class PastPanel(QFrame):
    stop_chosen = Signal(int)
    now_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        ground(self, "panel")
        self.setAccessibleName("Looking back")
        self._listed: tuple[Past, range] | None = None
        self.territory = ""  # where the entry on show happened
        self._title, self._when = Line(role="title"), Line(role="muted")
        self.entries = named("The entries", QListWidget())
        self.entries.setWordWrap(True)
        self.entries.setItemDelegate(_TallRows(self.entries))
        self.entries.setProperty("role", "entries")
        self.entries.setIconSize(QSize(16, 16))
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.entries.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.entries.currentRowChanged.connect(self._choose)
        self._step_size = named("Time-lapse", QComboBox())
        self._step_size.addItems(["Entry by entry", ""])  # worded once there is a campaign
        back = button("Back to now", "primary", "arrow-collapse-right", does=self.now_wanted)
        back.setMinimumHeight(40)
        lock = (icon_glyph("lock-outline", "muted", 14), tag("Read-only", "small"))
        layout = column(
            row(tag("Looking back", "caption", "accent"), None, *lock, gap=4),
            column(self._title, self._when, gap=0),
            self.entries,
            row(tag("Time-lapse", "muted"), None, self._step_size),
            back,
            gap=10,
            margins=(18, 12, 18, 14),
        )
        self.setLayout(layout)

    @property
    def turn_by_turn(self) -> bool:
        return self._step_size.currentIndex() == 1

    def show_session(self, session: "Session", banners: Banners) -> None:
        with QSignalBlocker(self.entries):
            if session.stop is None:
                self._listed, self.territory = None, ""
                self.entries.clear()  # or one seat's secrets would wait here for the next
            else:
                self._show_stop(session, session.stop, banners)

    def _show_stop(self, session: "Session", index: int, banners: Banners) -> None:
        past = session.past
        self._step_size.setItemText(1, worded(session.view, "Turn by turn"))
        stop = past.stops[index]
        stops, name = (
            past.stops_in(stop.turn),
            reports.turn_name(stop.turn, session.view.rules.turn_word),
        )
        if self._listed != (past, stops):
            self._listed = past, stops
            self.entries.clear()
            for each in stops:
                self.entries.addItem(_item(past.stops[each], banners))
        self.territory = next((line.territory for line in stop.lines if line.territory), "")
        place = index - stops.start
        self.entries.setCurrentRow(place)
        self._title.setText(f"End of {name.lower()}" if index == stops[-1] else name)
        time = datetime.fromisoformat(stop.time).astimezone()
        self._when.setText(f"Entry {place + 1} of {len(stops)} · {time.day} {time:%b %Y, %H:%M}")

    def _choose(self, place: int) -> None:
        if self._listed and place >= 0:
            self.stop_chosen.emit(self._listed[1][place])


class _TallRows(QStyledItemDelegate):
    """Qt measures an item without the style sheet's padding, and then cuts its last word off."""

    def __init__(self, entries: QListWidget) -> None:
        super().__init__(entries)
        self._entries = entries

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        room = QRect(0, 0, self._entries.width() - _BESIDE_TEXT, 0)
        text = self._entries.fontMetrics().boundingRect(
            room, Qt.TextFlag.TextWordWrap, index.data()
        )
        return QSize(room.width(), text.height() + 14)


def _item(stop: Stop, banners: Banners) -> QListWidgetItem:
    lines = [breakable(line.text) for line in stop.lines]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"… and {len(lines) - _MOST_LINES + 1} more lines"]
    banner = next((banners[line.player] for line in stop.lines if line.player in banners), None)
    icon = crest_icon(banner) if banner else QIcon()
    return QListWidgetItem(icon, isolated("\n".join(lines)) or "Play moved on.")
