"""The organiser pastes in the orders that players have posted in a chat, one after another."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QPlainTextEdit, QWidget

from forlorn.app.desktop.desk.act import MARGINS
from forlorn.app.desktop.widgets.layout import Scroll, column, grid, row, size_within_screen
from forlorn.app.desktop.widgets.notes import note_card
from forlorn.app.desktop.widgets.text import button, label, named
from forlorn.app.desktop.widgets.theme import restyle
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.order_text.chat import author
from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.orders.kinds import PLANNERS
from forlorn.campaign.orders.records import open_sitting, this_turns_sitting
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.players import Player
from forlorn.campaign.seat import Seat
from forlorn.campaign.view import View
from forlorn.map.direction import isolated
from forlorn.rules.mechanics.display.naming import banner_of

_EXAMPLE = "combat: F12 > F13\nrecon: hold\nchallenge: B4, else B5\nexpand: F20, F21"
_PAUSE_MS = 250  # in the typing, before the post is read


def takes_posts(view: View) -> bool:
    begun = view.turn and not view.clock.finished and PLANNERS(view)
    return bool(begun and (open_sitting(view) or not this_turns_sitting(view)))


class PostDialog(QDialog):
    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(parent)
        self._campaign, self._view = campaign, campaign.view()
        self._sealing = open_sitting(self._view) is not None
        self._logged: set[str] = set()
        self._picked = False  # by hand, so the post's first line does not overrule it
        self.who = named("Whose orders", QComboBox(placeholderText="Choose a player"))
        self.post = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        self.status, self.understood = label(""), Scroll()
        self.paste = button("Paste", "", "content-paste", self._paste)
        take = "Seal them" if self._sealing else "Give them"
        self.go = button(take, "primary", "check-bold", self._take)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.review)
        self.post.textChanged.connect(self._pause.start)
        self.who.activated.connect(self._pick)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.go.click)
        left, right = QWidget(), QWidget()
        left.setLayout(column(row(self.who, self.paste, grows=self.who), named("Post", self.post)))
        right.setLayout(column(self.status, self.understood, grows=self.understood))
        sides = grid([(left, 1), (right, 1)], 2, 16)
        about = "The log tells everyone whose orders you have read."
        head = label("Orders from a chat", "heading"), label(about, "muted")
        buttons = row(None, button("Close", does=self.reject), self.go)
        self.setLayout(column(*head, sides, buttons, gap=10, margins=MARGINS, grows=sides))
        self.setWindowTitle("Orders from a chat")
        size_within_screen(self, 860, 560)
        self._begin("Copy a player’s post, and paste it here.")

    def review(self) -> None:
        self._pause.stop()
        text = self.post.toPlainText()
        if not self._picked and (found := self.who.findData(author(text, self._view))) >= 0:
            self.who.setCurrentIndex(found)
        if not text.strip():
            self._say("")
        elif self.who.currentIndex() < 0:
            self._say("Choose whose orders these are.")
        else:
            self._try(self._show)

    def _begin(self, news: str) -> None:
        self.who.clear()
        waiting = yet_to_seal(self._view)
        for id in sorted(PLANNERS(self._view), key=lambda id: id not in waiting):
            player = self._view.get(Player, id)
            again = " (sealed already)" if self._sealing and id not in waiting else ""
            icon = crest_icon(banner_of(self._view, player.id))
            self.who.addItem(icon, isolated(player.name) + again, id)
        self.who.setCurrentIndex(0 if len(waiting) == 1 else -1)
        self._picked = False
        self.post.clear()
        self._pause.stop()
        self.post.setFocus()
        self._say(news)

    def _paste(self) -> None:
        self.post.setPlainText(QApplication.clipboard().text())
        self.review()

    def _pick(self) -> None:
        self._picked = True
        self.review()

    def _take(self) -> None:
        if self._pause.isActive():  # nothing is taken that has not been shown
            self.review()
        else:
            self._try(self._commit)

    def _try(self, use: Callable[[Loading, str], None]) -> None:
        player, campaign = self.who.currentData(), self._campaign
        try:
            campaign.refresh()
            if player not in self._logged:  # first, since even a refusal can tell of a secret
                campaign.look(f"{self._view.name(player)}’s posted orders, to enter them")
                self._logged.add(player)
            sealed = Seat(campaign, player).plan().can_unseal
            use(Loading(campaign, player, self.post.toPlainText(), unseal=sealed), player)
        except CampaignError as error:
            self._say(str(error), "bad")

    def _show(self, loading: Loading, player: str) -> None:
        self._say(f"Understood for {self._view.name(player)}. Any other order stays as it is.")
        self.understood.fill(note_card(loading.understood, {}))
        self.go.setEnabled(True)

    def _commit(self, loading: Loading, player: str) -> None:
        loading.commit()
        if self._sealing:
            Seat(self._campaign, player).seal()
        if self._sealing and not open_sitting(self._view):
            self.accept()
        else:
            self._begin(
                f"{self._view.name(player)}’s orders are in. Paste the next post, or close."
            )

    def _say(self, words: str, tone: str = "") -> None:
        self.status.setText(words)
        restyle(self.status, "tone", tone)
        self.understood.fill()
        self.go.setEnabled(False)
