"""One bin of the builder: its items, its total and the rules that it breaks."""

from collections.abc import Collection, Sequence

import msgspec
from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from forlorn.app.desktop.panels.prompts.wide_editors.dialog import fault_lines, marked_line
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import column, refill, row
from forlorn.app.desktop.widgets.text import Line, button, label, tag, tooltip
from forlorn.app.desktop.widgets.theme import current_palette, restyle
from forlorn.app.painting.fonts import sans
from forlorn.app.painting.icons import draw_icon
from forlorn.app.painting.palette import mixed
from forlorn.campaign.prompts import Bin, Item, Tally
from forlorn.map.direction import isolated

_MIME = "application/x-forlorn-items"
_ITEM = Qt.ItemDataRole.UserRole
_CARD = 46


class BinCard(QFrame):
    """Anywhere on it takes a drop."""

    wanted = Signal(list)  # these items should come here

    def __init__(self, bin: Bin, key: str) -> None:
        super().__init__()
        self.bin = bin
        self.setProperty("role", "card")
        self.setAcceptDrops(True)
        self.items = ItemList()
        self._title, self._total = Line(bin.label, "strong"), label("", "heading")
        self._verdict = column(gap=3)
        self.move_here = button("Move here", "tight", "tray-arrow-down")
        self.move_here.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        icon = [icon_glyph(bin.icon, "accent")] if bin.icon else []
        head = row(*icon, self._title, None, tag(key, "caption"), gap=6)
        self.detail = label(bin.detail, "small")
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = column(head, self._total, self.detail, gap=2, margins=(4, 0, 4, 0))
        layout = column(top, self.items, self._verdict, self.move_here, margins=(8, 10, 8, 8))
        layout.setStretchFactor(self.items, 1)
        self.setLayout(layout)

    def show_bin(self, items: Sequence[Item], tally: Tally, selected: Collection[str]) -> None:
        self._title.setText(tally.title)
        self._total.setText(tally.total)
        restyle(self._total, "tone", "bad" if tally.faults else "" if self.bin.id else "muted")
        self.items.setAccessibleName(tally.title)
        self.items.setAccessibleDescription(" ".join([tally.total, *tally.faults]))
        self.move_here.setAccessibleName(f"Move to {tally.title}")
        self.items.show_items(items, selected)
        sound = [marked_line("check-circle-outline", "Breaks no rule", "good")]
        refill(self._verdict, *(fault_lines(tally.faults) or (sound if self.bin.id else [])))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasFormat(_MIME):
            restyle(self, "role", "notice")
            self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, Qt would take rows out
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        restyle(self, "role", "card")

    def dropEvent(self, event: QDropEvent) -> None:
        restyle(self, "role", "card")
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.wanted.emit(msgspec.json.decode(event.mimeData().data(_MIME).data()))


class ItemList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "clear")
        self.setItemDelegate(_Cards(self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setDragDropMode(self.DragDropMode.DragOnly)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumSize(120, 2 * _CARD)

    def chosen(self) -> list[str]:
        return [entry.data(_ITEM).id for entry in self.selectedItems()]

    def show_items(self, items: Sequence[Item], selected: Collection[str]) -> None:
        scrolled, current = self.verticalScrollBar().value(), self.currentRow()
        self.clear()
        for item in items:
            entry = QListWidgetItem(", ".join(filter(None, (item.label, item.cost))), self)
            entry.setData(_ITEM, item)
            entry.setToolTip(
                tooltip(". ".join(filter(None, (item.label, item.detail, item.fixed))))
            )
            if item.fixed:
                entry.setFlags(entry.flags() & ~Qt.ItemFlag.ItemIsDragEnabled)
        self.setCurrentRow(
            min(current, len(items) - 1), self.selectionModel().SelectionFlag.NoUpdate
        )
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        for place, item in enumerate(items):
            if item.id in selected:
                self.setCurrentRow(place, self.selectionModel().SelectionFlag.Select)

    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(_MIME, msgspec.json.encode([entry.data(_ITEM).id for entry in items]))
        return data

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit() or event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # for the builder
        else:
            super().keyPressEvent(event)


class _Cards(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(100, _CARD)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        item: Item = index.data(_ITEM)
        palette, state = current_palette(), option.state
        chosen = bool(state & QStyle.StateFlag.State_Selected)
        focused = bool(state & QStyle.StateFlag.State_HasFocus)
        card = option.rect.adjusted(1, 2, -1, -2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = palette.accent if chosen else palette.muted if focused else palette.line
        painter.setPen(QPen(QColor(edge), 1))
        painter.setBrush(mixed(palette.panel, palette.accent, 0.16 if chosen else 0))
        painter.drawRoundedRect(card.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        grip = "lock-outline" if item.fixed else item.icon or "drag-vertical"
        draw_icon(
            painter, grip, QRect(card.left() + 4, card.top(), 16, card.height()), palette.muted
        )

        def write(text: str, box: QRect, font: QFont, colour: str, flag: Qt.AlignmentFlag) -> int:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = painter.fontMetrics().elidedText(
                isolated(text), Qt.TextElideMode.ElideRight, box.width()
            )
            painter.drawText(box, flag | Qt.AlignmentFlag.AlignVCenter, shown)
            return painter.fontMetrics().horizontalAdvance(shown)

        upper = QRect(
            card.left() + 23, card.top() + (3 if item.detail else 11), card.width() - 31, 20
        )
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        ink, strong = palette.muted if item.fixed else palette.text, sans(14, QFont.Weight.DemiBold)
        taken = write(item.cost.removesuffix(" pts"), upper, strong, ink, right)
        write(item.label, upper.adjusted(0, 0, -taken - 8, 0), strong, ink, left)
        write(item.detail, upper.translated(0, 17), sans(12), palette.muted, left)
        painter.restore()
