"""What can be changed from an army's page, by whoever is at the screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from forlorn.app.desktop.desk.act import AnswerDialog
from forlorn.app.desktop.session import Session
from forlorn.app.desktop.widgets.messages import run
from forlorn.campaign.acts import ACTS, act_id
from forlorn.campaign.errands import Errand
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.records import PUBLIC, UMPIRE, tag_of
from forlorn.rules.mechanics.units.editing import (
    EditUnit,
    RenameOwnUnit,
    RenameUnit,
    RetireUnit,
    for_unit,
)
from forlorn.rules.mechanics.units.forces import NameForces, NameOwnForces

NAME, RENAME, EDIT, RETIRE = map(tag_of, (NameForces, RenameUnit, EditUnit, RetireUnit))
_OWN: dict[str, type[Errand]] = {NAME: NameOwnForces, RENAME: RenameOwnUnit}


def on_offer(session: Session, player: str) -> set[str]:
    """The tags of the acts. A secret one's form shows only what its player's own seat does."""
    if session.looking_back or session.seat not in (player, UMPIRE, PUBLIC):
        return set()
    trusted = session.seat in (player, UMPIRE)
    acts = (act for act in ACTS(session.view.public()) if act.subject == player)
    return {tag_of(type(act)) for act in acts if trusted or not act.private}


def change(session: Session, tag: str, player: str, unit: str, parent: QWidget) -> None:
    """In their own seat, a player gives names themselves. All else is the organiser's."""
    campaign = session.campaign
    do: Callable[[Answer], None]
    if tag in _OWN and session.player == player and not session.by_organiser:
        seat = session.own_seat
        asked = seat.errand(_OWN[tag])
        do = partial(seat.run_errand, asked.id)
    else:
        asked = campaign.act_prompt(act_id(tag, player), UMPIRE)
        do = partial(campaign.act, asked.id)
    form = asked.prompt
    assert isinstance(form, Form)
    picked = {"unit": unit} if unit and form.fields[0].key == "unit" else {}

    def take(answer: Answer) -> None:
        session.write(partial(do, picked | answer))

    run(AnswerDialog(for_unit(form, unit) if picked else form, campaign.view(), take, parent))
