"""The Organiser menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QMenu

from forlorn.app.desk.act import ActDialog, may_look
from forlorn.app.look.emblems import emblem_icon
from forlorn.app.widgets.messages import show_error
from forlorn.app.widgets.text import literal
from forlorn.app.window.screen import CampaignScreen
from forlorn.campaign.acts import ACTS
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.players import Player
from forlorn.campaign.records import PUBLIC, UMPIRE


def fill_organiser_menu(menu: QMenu, screen: CampaignScreen) -> None:
    """Afresh each time that it opens, since what can be done changes with play."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    _add_acts(menu, screen)


def open_act(screen: CampaignScreen, id: str) -> None:
    def work() -> None:
        campaign = screen.session.campaign
        asked = campaign.act_prompt(id, UMPIRE)
        seen = asked.seat == PUBLIC or screen.session.seat == UMPIRE
        if seen or may_look(campaign, f"secrets, for “{asked.title}”", screen):
            _run(ActDialog(campaign, asked, screen.window()))

    _at_the_desk(screen, work)


def _add_acts(menu: QMenu, screen: CampaignScreen) -> None:
    view = screen.session.campaign.view()
    menus = {"": menu}
    for act in ACTS(view):
        if note := act.listing(view):
            if note.label not in menus:
                menus[note.label] = menu.addMenu(literal(note.label))
            action = menus[note.label].addAction(f"{literal(note.title)}…")
            action.triggered.connect(partial(open_act, screen, act.id))
            if player := view.find(Player, note.player):
                action.setIcon(emblem_icon(player.emblem, player.colour))


def _run(dialog: QDialog) -> None:
    dialog.exec()
    dialog.deleteLater()


def _at_the_desk(screen: CampaignScreen, work: Callable[[], None]) -> None:
    """Do the work, and then show the table as it has left it."""
    session = screen.session
    before = session.campaign.head
    try:
        work()
    except CampaignError as error:
        show_error(screen, "That could not be done", str(error))
    if session.campaign.head != before:
        session.news = []
        session.move_on()
        screen.show_session()
