"""The pages on which a player does something: answers, gives orders, seals them, and undoes."""

import hashlib
from collections.abc import Callable
from typing import Any, Final

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from forlorn.app.web.overlay import Arrow
from forlorn.app.web.player.boxes import fill, pressed, values
from forlorn.app.web.player.drafts import draft_of
from forlorn.app.web.player.tapping import home_ground, on_one_world
from forlorn.app.web.visit import Stale, visit
from forlorn.campaign.asking import Asked
from forlorn.campaign.errors import Refusal
from forlorn.campaign.orders.plan import Plan
from forlorn.campaign.prompts import Select
from forlorn.campaign.records import LogLine, tag_of
from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.course import table_of
from forlorn.rules.reports.battle_sheet import battle_cards
from forlorn.rules.tools.week.deadlines import day_name, due

_GONE: Final = "That is no longer being asked, so nothing has changed."
_PLAN_BUTTONS: Final[dict[str, Callable[[Seat], None]]] = {
    "seal": Seat.seal,
    "unseal": Seat.unseal,
    "undo": Seat.undo,
}

pages = Blueprint("acting", __name__)


def key_of(asked: Asked) -> str:
    """By what is asked, so that a draft outlives a change of the prompt's id."""
    what = f"{tag_of(type(asked.step))}/{asked.step.subject}" if asked.step else asked.title
    return digest(what)


def digest(what: str) -> str:
    return hashlib.sha256(what.encode()).hexdigest()[:12]


@pages.app_template_global()
def address_of(asked: Asked) -> str:
    battle = visit().view.find(Battle, table_of(asked))
    if battle and asked.actor in battle.sides and not battle.result:
        return url_for("games.score", number=battle.number)
    return url_for("acting.answer", key=key_of(asked))


@pages.route("/", methods=["GET", "POST"])
@pages.route("/overview", methods=["GET", "POST"], endpoint="overview")
def now() -> ResponseReturnValue:
    seat, view = visit().seat, visit().view
    listed = seat.prompts()
    questions = [asked for asked in listed if not asked.unqueued]
    pressing = next((asked for asked in questions if not asked.optional), None)
    if pressing and request.path == "/" and not pressed():
        return redirect(address_of(pressing), 303)
    plan, day = seat.plan(), due(view)
    arrows = _arrows(plan)
    purpose = " ".join(["now", *(asked.id for asked in listed)])

    def work() -> bool:
        if button := _PLAN_BUTTONS.get(pressed()):
            visit().change(purpose, button)
        return button is not None

    return form_page(
        "now.html",
        purpose,
        work,
        plan=plan,
        arrows=arrows,
        focus=on_one_world(view, [stop for each in arrows for stop in each.path])
        or home_ground(view),
        questions=questions,
        battles=battle_cards(view),
        deadline=f"Due {day_name(day)}" if day else "",
        can_undo=seat.can_undo() and not plan.can_unseal,
        news=view.filed(LogLine, last=5),
    )


@pages.route("/ask/<key>", methods=["GET", "POST"])
def answer(key: str) -> ResponseReturnValue:
    seat = visit().seat
    asked = next((each for each in seat.prompts() if key_of(each) == key), None)
    if not asked or not asked.prompt or asked.unqueued:
        return _gone()
    draft, id = draft_of(asked.prompt), asked.id

    def work() -> bool:
        if submitted := draft.submitted():
            visit().change(id, lambda seat: seat.answer(id, submitted[0]))
        return submitted is not None

    return form_page(
        "ask.html", id, work, draft=draft, order=None, news=seat.view.filed(LogLine, last=2)
    )


@pages.route("/order/<path:word>", methods=["GET", "POST"])
def order(word: str) -> ResponseReturnValue:
    plan = visit().seat.plan()
    if not (planned := plan.order(word)) or not plan.can_change:
        return _gone()
    draft = draft_of(planned.prompt, [planned.answer, *planned.fallbacks] if planned.given else [])
    conditions = fill(
        planned.conditions,
        "c",
        dict.fromkeys(f.key for f in planned.conditions) | planned.condition,
    )
    purpose = f"order {word}"

    def work() -> bool:
        if pressed() == "withdraw":
            visit().change(purpose, lambda seat: seat.withdraw(word))
            return True
        if submitted := draft.submitted():
            condition = values(conditions) if pressed() == "confirm" else {}
            visit().change(purpose, lambda seat: seat.give(word, *submitted, condition))
        return submitted is not None

    return form_page("ask.html", purpose, work, draft=draft, order=planned, conditions=conditions)


@pages.route("/standing", methods=["GET", "POST"])
def standing() -> ResponseReturnValue:
    fields = [
        Select(key=each.word, label=each.title, choices=each.choices, default=each.value)
        for each in visit().seat.plan().standing
    ]
    boxes = fill(fields, "f")

    def work() -> bool:
        if pressed() == "confirm":
            visit().change("standing", lambda seat: seat.set_standing(values(boxes)))
        return pressed() == "confirm"

    return form_page("standing.html", "standing", work, boxes=boxes)


def form_page(
    template: str, purpose: str, work: Callable[[], bool], then: str = "", **shown: Any
) -> ResponseReturnValue:
    """`work` does what the button asks, and says if that was all. A fault keeps the draft."""
    alert, status = "", 200
    try:
        if work():
            return redirect(then or url_for("acting.now"), 303)
    except Refusal as refusal:
        alert, status = str(refusal), 409 if isinstance(refusal, Stale) else 422
    return render_template(template, ticket=visit().ticket(purpose), alert=alert, **shown), status


def _gone() -> ResponseReturnValue:
    if request.method == "POST":
        visit().refuse_a_repeat()
        abort(410, _GONE)
    return redirect(url_for(".now"))


def _arrows(plan: Plan) -> list[Arrow]:
    return [
        Arrow(each.arrow or [each.territory], str(number))
        for number, each in enumerate(plan.orders, 1)
        if each.arrow or (each.territory and each.answer == each.territory)
    ]
