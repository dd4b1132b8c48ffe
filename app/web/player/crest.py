"""A player's own names and crest."""

from contextlib import suppress

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from forlorn.app.web.player.acting import form_page
from forlorn.app.web.player.drafts import draft_of
from forlorn.app.web.visit import visit
from forlorn.campaign.errands import PHOTO
from forlorn.campaign.errors import Refusal
from forlorn.campaign.photos import fit_for_a_crest
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Form
from forlorn.rules.mechanics.display.naming import flown_by
from forlorn.rules.tools.desk.styling import RestyleOwn, seated

pages = Blueprint("crest", __name__)


@pages.route("/crest", methods=["GET", "POST"])
def maker() -> ResponseReturnValue:
    view = visit().view
    asked = visit().seat.errand(RestyleOwn)
    form = asked.prompt
    assert isinstance(form, Form)
    id, player = asked.id, view.get(Player, view.seat)
    unasked = {PHOTO.key} if player.crest.photo else {PHOTO.key, "keep_picture"}
    draft = draft_of(form.but(fields=[each for each in form.fields if each.key not in unasked]))

    def work() -> bool:
        if submitted := draft.submitted():
            png = fit_for_a_crest(sent.stream) if (sent := request.files.get("photo")) else b""
            visit().change("crest", lambda seat: seat.run_errand(id, submitted[0], png))
        return submitted is not None

    with suppress(Refusal):  # the page says what is wrong, beside the crest as it stands
        player = seated(view, draft.prompt.check(draft.answer), player)
    shown = flown_by(view, player)
    return form_page(
        "crest.html", "crest", work, url_for("reading.table"), draft=draft, shown=shown
    )
