"""Invite players: start the server, and show each player their own code."""

from collections.abc import Callable
from functools import partial
from typing import Final

from PySide6.QtCore import QRectF, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QPainter, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from forlorn.app.desktop.inviting.hosting import Hosting
from forlorn.app.desktop.inviting.networks import addresses
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.glyphs import icon_glyph
from forlorn.app.desktop.widgets.layout import card, column, frame, row, size_within_screen
from forlorn.app.desktop.widgets.messages import confirm
from forlorn.app.desktop.widgets.progress import unless_cancelled
from forlorn.app.desktop.widgets.text import button, label, named, secret_box, tag
from forlorn.app.painting.crests import crest_icon
from forlorn.app.painting.icons import icon
from forlorn.app.painting.palette import DARK
from forlorn.app.printing.parts.qr import paint_qr
from forlorn.app.web.address import USUAL_PORT
from forlorn.app.web.links import INVITED_TO, Links
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.records import PUBLIC
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.display.naming import banner_of

_SIDE: Final = 287  # of the code: seven pixels to each of its usual 41 modules
_AWAY_SECONDS: Final = 10
_ADVICE: Final = (
    "The phone must be on this laptop’s Wi-Fi, and not on mobile data.",
    "Allow Forlorn, or Python, through this laptop’s firewall on private networks.",
    "A guest Wi-Fi may keep devices apart. Turn on one phone’s hotspot, have the laptop and "
    "the other phones join it, then stop and start again here.",
)


class InviteDialog(QDialog):
    def __init__(self, session: Session, hosting: Hosting, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._hosting, self._campaign = session, hosting, session.present
        self._links = Links(self._campaign)
        self._players = [each for each in self._campaign.view().players if not each.gone]
        self._uncovered = ""  # the one player whose code is on show
        self._had_joined = False

        self.network, self.port = named("Network", QComboBox()), named("Port", QSpinBox())
        self.port.setRange(0, 65_535)
        self._switch = button("Start", "primary", does=partial(self._attempt, self._start_or_stop))
        self.status = label("", "muted")
        self.seats = named("Whose code", QListWidget())
        for player in self._players:
            QListWidgetItem(crest_icon(banner_of(self._campaign.view(), player.id)), "", self.seats)
        QListWidgetItem(icon("television", DARK.muted), "The board, for a TV", self.seats)
        self.seats.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.seats.setCurrentRow(0)
        self.seats.currentRowChanged.connect(self._cover)

        self._whose, self._guard = label("", "heading"), label("", "muted")
        self.code, self.link = named("QR code", QLabel()), label("", "small")
        self._lock, self._pin = icon_glyph("lock-outline", "accent", 44), secret_box("PIN")
        self._pin.textChanged.connect(self._show_seat)
        self._show = button("Show", icon="eye", does=partial(self._attempt, self._uncover))
        self._pin.returnPressed.connect(self._show.click)
        self._copy = button("Copy the link", "link", does=self._copy_link)
        self._open = button("Open it here", "link", does=self._open_board)
        self._revoke = button("Revoke…", "link", does=partial(self._attempt, self._revoke_link))
        self._lay_out()

        self._fill_networks()
        self._cover()
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._show_who_has_joined)
        self._timer.start()
        self.finished.connect(self._timer.stop)

    @property
    def _seat(self) -> str:
        return [*(each.id for each in self._players), PUBLIC][self.seats.currentRow()]

    def _lay_out(self) -> None:
        for words in (self._whose, self._guard, self.link, self.code):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(
            self._whose,
            None,
            row(None, self._lock, None),
            self._guard,
            row(None, self._pin, self._show, None),
            self.code,
            self.link,
            None,
            row(None, self._copy, self._open, self._revoke, None),
            margins=(20, 12, 20, 8),
        )
        advice = column(tag("If a phone cannot connect", "caption"))
        for line in _ADVICE:
            advice.addWidget(label(line, "small"))
        side = frame(column(self.seats, card(advice), grows=self.seats), width=340)
        body = row(side, stage := frame(middle, "backdrop"), gap=16, grows=stage)
        where = (tag("Network"), self.network, tag("Port"), self.port, self._switch)
        layout = column(
            label("Invite players", "title"),
            row(*where, grows=self.network),
            self.status,
            body,
            row(None, button("Close", does=self.accept)),
            gap=10,
            margins=(20, 16, 20, 16),
            grows=body,
        )
        self.setLayout(layout)
        for each in self.findChildren(type(self._show)):
            each.setAutoDefault(False)  # Enter in the PIN's box must not stop the server
        self.setWindowTitle("Invite players")
        size_within_screen(self, 860, 640)

    def _fill_networks(self) -> None:
        last = QUrl(self._links.setting(INVITED_TO))  # the same again keeps printed codes good
        self.network.clear()
        for address, name in addresses().items():
            self.network.addItem(f"{address} ({name})", address)
        if self._hosting.server or last.host() != self.network.itemData(self.network.count() - 1):
            self.network.setCurrentIndex(max(0, self.network.findData(last.host())))
        self.port.setValue(last.port(USUAL_PORT))

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            self._campaign.refresh()
            work()
        except CampaignError as error:
            self._show_seat()
            self.status.setText(str(error))

    def _start_or_stop(self) -> None:
        if self._hosting.server:
            self._hosting.stop()
            self._fill_networks()
        else:
            start = partial(self._hosting.start, self.network.currentData(), self.port.value())
            unless_cancelled(self, start)
        self._cover()

    def _cover(self) -> None:
        self._uncovered = ""
        self._pin.setText("")
        self._show_seat()

    def _uncover(self) -> None:
        """Whoever scans it has the seat, so it is guarded as the seat is."""
        seat, pin = self._seat, self._pin.text()
        self._pin.setText("")
        if pin and self._campaign.has_pin(seat):
            self._session.write(partial(self._campaign.take_seat, seat, pin))
        elif seat != self._session.seat:
            text = f"{self._campaign.view().name(seat)}’s phone code was shown, with no PIN."
            self._session.write(partial(self._campaign.tell_of_look, text))
        assert self._hosting.server
        self._uncovered, self._had_joined = seat, seat in self._hosting.server.joined()
        self._show_seat()

    def _address(self) -> str:
        """Of the chosen seat, if it may be shown."""
        server, seat = self._hosting.server, self._seat
        shown = server and seat in (PUBLIC, self._uncovered)
        return server.url + self._links.paths().get(seat, "") if server and shown else ""

    def _show_seat(self) -> None:
        server, seat, address = self._hosting.server, self._seat, self._address()
        covered, has_pin = bool(server) and not address, self._campaign.has_pin(seat)
        self._switch.setText("Stop" if server else "Start")
        self.network.setEnabled(not server)
        self.port.setEnabled(not server)
        self.status.setText(
            f"Serving at {server.url}, until you stop or close the campaign."
            if server
            else "Phones on that network can play once you start. It carries the pages unencrypted."
        )
        name = "The public board" if seat == PUBLIC else self._campaign.view().name(seat)
        self._whose.setText(name)
        self._guard.setText(
            "Whoever scans this code has the seat. Show it to this player alone."
            if server
            else "Press Start, and the codes will be here."
        )
        unlogged = seat == self._session.seat or self._pin.text()
        self._show.setText("Show the code" if unlogged else "Show it, and log the look")
        self.code.setPixmap(self._picture(address) if address else QPixmap())
        self.link.setText(address)
        for widgets, shown in (
            ((self._lock, self._show), covered),
            ((self._pin,), covered and has_pin),
            ((self._guard,), not address),
            ((self.code, self.link, self._copy), bool(address)),
            ((self._open,), bool(address) and seat == PUBLIC),
        ):
            for each in widgets:
                each.setVisible(shown)
        self._show_who_has_joined()

    def _picture(self, address: str) -> QPixmap:
        ratio = self.devicePixelRatio()
        picture = QPixmap(side := round(_SIDE * ratio), side)
        with QPainter(picture) as painter:
            paint_qr(address, painter, QRectF(0, 0, side, side))
        picture.setDevicePixelRatio(ratio)
        return picture

    def _show_who_has_joined(self) -> None:
        joined = self._hosting.server.joined() if self._hosting.server else {}
        for place, player in enumerate(self._players):
            state = "not joined"
            if player.id in joined:
                state = "here now" if joined[player.id] < _AWAY_SECONDS else "joined"
            self.seats.item(place).setText(f"{isolated(player.called)} · {state}")
        if self._uncovered in joined and not self._had_joined:  # it has been scanned
            self._cover()

    def _revoke_link(self) -> None:
        text = "It stops at once, on any phone or printed briefing. There will be a new one."
        if confirm(self, "Revoke this link?", text, "Revoke"):
            self._links.revoke(self._seat)
            self._cover()

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self._address())

    def _open_board(self) -> None:
        QDesktopServices.openUrl(QUrl(self._address()))
