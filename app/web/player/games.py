"""At the table: keeping score of one's own battle, and reporting its result."""

from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct, json

from forlorn.app.web.player.acting import digest, form_page
from forlorn.app.web.player.drafts import Draft, draft_of
from forlorn.app.web.visit import Stale, visit
from forlorn.campaign.asking import Asked
from forlorn.campaign.errands import PHOTO
from forlorn.campaign.errors import Refusal
from forlorn.campaign.photos import fit_to_keep
from forlorn.campaign.prompts import Form
from forlorn.rules.mechanics import album, result_reports
from forlorn.rules.mechanics.battles.battle import Battle, summary
from forlorn.rules.mechanics.companion.course import table_of
from forlorn.rules.mechanics.companion.scoreboard import scoreboard

pages = Blueprint("games", __name__)


class Game(Struct, frozen=True):
    """What a player can do about one of their battles."""

    battle: Battle
    report: Asked | None
    scoring: list[Asked]  # their own secret choices first
    standing: str
    to_confirm: bool


@pages.app_template_filter("own_game")
def game(number: int) -> Game | None:
    seat, view = visit().seat, visit().view
    own = (each for each in view.all(Battle) if view.seat in each.sides)
    if not (battle := next((each for each in own if each.number == number), None)):
        return None
    waiting = result_reports.reports_of(view, battle.id).waiting
    return Game(
        battle,
        next((a for a in seat.errands() if a.step and a.step.subject == battle.id), None),
        [a for a in (*seat.prompts(), *seat.delegated()) if table_of(a) == battle.id],
        f"{summary(view, battle)}."
        if battle.result
        else result_reports.where_it_stands(view, battle),
        bool(waiting) and view.seat not in waiting,
    )


@pages.route("/game/<int:number>/report", methods=["GET", "POST"])
def report(number: int) -> ResponseReturnValue:
    view, own = visit().view, game(number)
    if not (own and own.report and isinstance(form := own.report.prompt, Form)):
        return _moved_on(url_for("acting.now"))
    id, battle = own.report.id, own.battle.id
    waiting = result_reports.reports_of(view, battle).waiting
    purpose = f"{id} {waiting}"  # so that nobody confirms a report that they have not seen
    draft = draft_of(form.but(fields=[each for each in form.fields if each != PHOTO]))

    def work() -> bool:
        if submitted := draft.submitted():
            jpeg = fit_to_keep(upload.stream) if (upload := request.files.get("photo")) else b""
            visit().change(purpose, lambda seat: seat.run_errand(id, submitted[0], jpeg))
        return submitted is not None

    others = [each.result for side, each in waiting.items() if side != view.seat]
    return form_page(
        "report.html",
        purpose,
        work,
        draft=draft,
        game=own,
        said=list(result_reports.report_notes(view, battle)),
        sent=album.photos(view, battle).get(battle, []),
        button=_verb(draft, form, others),
    )


def _verb(draft: Draft, form: Form, others: list[dict[str, object]]) -> str:
    with suppress(Refusal):
        mine = json.decode(json.encode(form.check(draft.answer)))
        if any(each.items() <= mine.items() for each in others):
            return "Confirm it"
    return "Dispute it" if others else form.confirm


@pages.route("/game/<int:number>/score", methods=["GET", "POST"])
@pages.route("/game/<int:number>/score/<key>", methods=["GET", "POST"])
def score(number: int, key: str = "") -> ResponseReturnValue:
    """Each question has an address of its own, so that no draft is carried into the next."""
    own, start = game(number), url_for(".score", number=number)
    if not own or own.battle.result or not (board := scoreboard(visit().view, own.battle)):
        return _moved_on(url_for("acting.now"))
    asked = next(iter(own.scoring), None)
    due = digest(f"{board.stage} {asked.title} {type(asked.step)}") if asked else ""
    if key != due:
        return _moved_on(f"{start}/{due}".rstrip("/"))
    if not (asked and asked.prompt):
        return render_template("score.html", game=own, board=board, draft=None)
    draft, id = draft_of(asked.prompt), asked.id

    def work() -> bool:
        if submitted := draft.submitted():
            visit().change(id, lambda seat: seat.answer(id, submitted[0]))
        return submitted is not None

    return form_page("keep_score.html", id, work, start, draft=draft, game=own, board=board)


@pages.route("/game/<int:number>/scoreboard")
def afar(number: int) -> ResponseReturnValue:
    own = game(number)
    if not own or own.battle.result or not (board := scoreboard(visit().view, own.battle)):
        return _moved_on(url_for("acting.now"))
    return render_template("big_score.html", game=own, board=board)


def _moved_on(address: str) -> ResponseReturnValue:
    if request.form.get("do"):
        with suppress(Stale):
            visit().refuse_a_repeat()
            abort(410, "Someone else answered that first, so yours has changed nothing.")
    return redirect(address, 303)
