"""A player's army, any rival's as far as they know it, and the names that they give their own."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from forlorn.app.web.player.acting import digest, form_page
from forlorn.app.web.player.drafts import draft_of
from forlorn.app.web.visit import visit
from forlorn.campaign.errands import Errand
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Form
from forlorn.rules import reports
from forlorn.rules.mechanics.units.editing import RenameOwnUnit, for_unit
from forlorn.rules.mechanics.units.forces import NameOwnForces
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS
from forlorn.rules.mechanics.units.roster import units_of
from forlorn.rules.reports.army import army_page

pages = Blueprint("army", __name__)
pages.add_app_template_filter(digest)


@pages.get("/army")
def own() -> str:
    view = visit().view
    offered = {type(asked.step) for asked in visit().seat.errands()}
    return render_template(
        "army.html",
        page=army_page(view, view.seat),
        can_name=NameOwnForces in offered,
        can_rename=RenameOwnUnit in offered,
        briefing=reports.briefing(view),
        slip=reports.slip(view),
        sheets=ARMY_SHEETS(view),
    )


@pages.get("/army/of/<player>")
def of(player: str) -> str:
    view = visit().view
    if not view.find(Player, player):
        abort(404)
    return render_template("army_of.html", page=army_page(view, player))


@pages.route("/army/name", methods=["GET", "POST"])
def name() -> ResponseReturnValue:
    return _naming(NameOwnForces, "")


@pages.route("/army/rename/<key>", methods=["GET", "POST"])
def rename(key: str) -> ResponseReturnValue:
    units = units_of(visit().view, visit().view.seat)
    unit = next((each.id for each in units if digest(each.id) == key), "")
    return _naming(RenameOwnUnit, unit or abort(404, "That unit is not on your list."))


def _naming(kind: type[Errand], unit: str) -> ResponseReturnValue:
    asked = visit().seat.errand(kind)
    assert isinstance(asked.prompt, Form)
    draft, purpose = (
        draft_of(for_unit(asked.prompt, unit) if unit else asked.prompt),
        asked.id + unit,
    )

    def work() -> bool:
        if submitted := draft.submitted():
            answer = submitted[0] | ({"unit": unit} if unit else {})
            visit().change(purpose, lambda seat: seat.run_errand(asked.id, answer))
        return submitted is not None

    return form_page("naming.html", purpose, work, url_for(".own"), draft=draft)
