"""The Organiser menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from forlorn.app.desktop.desk.act import AnswerDialog, may_look
from forlorn.app.desktop.desk.past import PastDialog
from forlorn.app.desktop.desk.photos import PhotosDialog
from forlorn.app.desktop.desk.posts import PostDialog, takes_posts
from forlorn.app.desktop.desk.restoring import RestoreDialog
from forlorn.app.desktop.widgets.messages import run, show_error
from forlorn.app.desktop.widgets.text import literal
from forlorn.app.desktop.window.screen import CampaignScreen
from forlorn.app.painting.crests import crest_icon
from forlorn.campaign.acts import ACTS
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.players import Player
from forlorn.campaign.records import PUBLIC, UMPIRE
from forlorn.map.progress import Cancelled
from forlorn.rules.custom.compiling import CustomRules
from forlorn.rules.custom.sentences.scene import defined
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.reports.reveal import scene
from forlorn.rules.tools.desk.styling import Restyle, answer_for, restyle


def fill_organiser_menu(menu: QMenu, screen: CampaignScreen) -> None:
    """Afresh each time that it opens, since what can be done changes with play."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    menu.addAction("The &week…", screen.open_week)
    menu.addAction("Options and &house rules…", screen.open_house_rules)
    if isinstance(screen.session.campaign.view().rules, CustomRules):
        menu.addAction("Change the rules in the &designer…", partial(open_designer, screen))
    if screen.session.present.path:
        menu.addAction("&Invite players…", screen.invite)
        menu.addAction("Post the &bulletin…", screen.post_bulletin)
    if takes_posts(screen.session.campaign.view()):
        menu.addAction("Paste &orders from a chat…", partial(open_posts, screen))
    menu.addSeparator()
    _add_acts(menu, screen)
    menu.addAction("&Photos of battles…", partial(open_photos, screen, ""))
    menu.addSeparator()
    menu.addAction("&Amend or rewind…", partial(_open_the_past, screen))
    menu.addAction("&Restore a backup or old history…", partial(_restore, screen))


def open_act(screen: CampaignScreen, id: str) -> None:
    def work() -> None:
        campaign = screen.session.campaign
        asked = campaign.act_prompt(id, UMPIRE)
        assert asked.prompt
        seen = asked.seat == PUBLIC or screen.session.seat == UMPIRE
        if isinstance(asked.step, Restyle):
            _make_crest(campaign, asked.step.player, screen.window())
        elif seen or may_look(campaign, f"secrets, for “{asked.title}”", screen):
            take = partial(campaign.act, id)
            run(AnswerDialog(asked.prompt, campaign.view(), take, screen.window()))

    _at_the_desk(screen, work, may_end_the_sitting=True)


def _make_crest(campaign: Campaign, player: str, parent: QWidget) -> None:
    from forlorn.app.desktop.widgets.crest_maker import CrestMaker, entrant_of  # only when wanted

    def take(banner: Banner) -> None:
        restyle(campaign, player, answer_for(entrant_of(banner)), banner.picture)

    view = campaign.view()
    rivals = {each.name: each.colour for each in view.players if each.id != player}
    run(CrestMaker(banner_of(view, player), rivals, take, parent))


def open_photos(screen: CampaignScreen, battle: str) -> None:
    dialog = PhotosDialog(screen.session.campaign, battle, screen.window())
    _at_the_desk(screen, partial(run, dialog))


def open_posts(screen: CampaignScreen) -> None:
    dialog = PostDialog(screen.session.campaign, screen.window())
    _at_the_desk(screen, partial(run, dialog), may_end_the_sitting=True)


def open_designer(screen: CampaignScreen) -> None:
    from forlorn.app.desktop.designer.window import open_over  # only when it is wanted
    from forlorn.app.desktop.house_rules.redefining import redefine

    def work(rules: CustomRules) -> None:
        if redefine(screen.session.campaign, rules.definition, designer):
            designer.close_as_kept()

    definition = defined(screen.session.campaign.view())
    designer = open_over(screen.window(), definition, "Change the rules…", played=True)
    designer.ready.connect(lambda rules: _at_the_desk(screen, partial(work, rules)))


def _open_the_past(screen: CampaignScreen) -> None:
    _at_the_desk(screen, lambda: run(PastDialog(screen.session.campaign, screen.window())))


def _restore(screen: CampaignScreen) -> None:
    _at_the_desk(screen, lambda: run(RestoreDialog(screen.session.campaign, screen.window())))


def _add_acts(menu: QMenu, screen: CampaignScreen) -> None:
    view, menus = screen.session.campaign.view(), {"": menu}

    def menu_at(path: str) -> QMenu:
        if path not in menus:
            above, _, title = path.rpartition(" › ")
            menus[path] = menu_at(above).addMenu(literal(title))
        return menus[path]

    for act in ACTS(view):
        if note := act.listing(view):
            action = menu_at(note.label).addAction(f"{literal(note.title)}…")
            action.triggered.connect(partial(open_act, screen, act.id))
            if player := view.find(Player, note.player):
                action.setIcon(crest_icon(banner_of(view, player.id)))


def _at_the_desk(
    screen: CampaignScreen, work: Callable[[], object], *, may_end_the_sitting: bool = False
) -> None:
    """Do the work, and then show the table as it has left it."""
    session = screen.session
    before = session.campaign.head
    sitting = scene(session.campaign.view()) if may_end_the_sitting and session.waiting else None
    try:
        work()
    except Cancelled:
        pass
    except CampaignError as error:
        show_error(screen, "That could not be done", str(error))
    if session.campaign.head != before:
        session.forget()
        if sitting and not session.waiting:
            session.see_what_followed(sitting)
        session.leave()  # the seat may have changed hands, or be gone
        session.move_on()
        screen.show_session()
