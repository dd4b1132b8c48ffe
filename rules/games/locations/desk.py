"""The organiser's desk at the five locations: newcomers, changes of side and corrections."""

from collections.abc import Iterator
from itertools import count

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.ruleset import Module
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.control import CONTROL, Contest, points_at
from forlorn.rules.games.locations.sides import (
    Side,
    chosen_sides,
    enlist,
    line_up,
    side_of,
    sides,
    sides_form,
)
from forlorn.rules.mechanics.battles.battle import unsettled
from forlorn.rules.mechanics.corrections.correction import Correction, territory_field
from forlorn.rules.mechanics.corrections.hooks import (
    CANNOT_LEAVE,
    DERIVED_TOTALS,
    JOIN_FIELDS,
    JOINED,
)
from forlorn.rules.mechanics.turns.attendance import remaining

module = Module()


def _side_field(view: View, default: str | None = None) -> Select:
    choices = [Choice(side.id, side.name, player=side.id) for side in sides(view)]
    return Select(key="side", label="Side", choices=choices, default=default)


@module.adds(JOIN_FIELDS)
def _which_side(view: View) -> Iterator[Select]:
    if sides(view):
        smaller = min(sides(view), key=lambda side: len(set(side.players) & set(remaining(view))))
        yield _side_field(view, smaller.id)


@module.on(JOINED)
def _enlist(tx: Transaction, player: str, answer: Answer) -> None:
    if "side" in answer:
        enlist(tx, player, tx.get(Side, answer["side"]))


@module.adds(CANNOT_LEAVE)
def _last_of_a_side(view: View, player: str) -> Iterator[str]:
    side = side_of(view, player)
    if side and set(side.players) & set(remaining(view)) == {player}:
        yield f"Nobody else fights for {side.name}, so someone has to take over."


class RedrawSides(Correction, frozen=True, tag="locations.redraw_sides"):
    def what(self, view: View) -> str:
        return "The sides"

    def form(self, view: View) -> Form:
        usual = sides_form(view)

        def fault(answer: Answer) -> str:
            now = {p: side.id for side in chosen_sides(view, answer) for p in side.players}
            for player in (each for battle in unsettled(view) for each in battle.sides):
                if (side := side_of(view, player)) and side.id != now[player]:
                    return f"{view.name(player)} has a battle this turn, so cannot change sides."
            return usual.fault(answer)

        names = {f"{side.id}_name": side.name for side in sides(view)}
        return Form(
            title="Change the sides",
            text="Control points stay with the side that they were won for.",
            fields=usual.filled_in({**names, "first": list(sides(view)[0].players)}).fields,
            fault=fault,
        )

    def effect(self, view: View, answer: Answer) -> str:
        return " ".join(line_up(view, side) for side in chosen_sides(view, answer))

    def apply(self, tx: Transaction, answer: Answer) -> None:
        for side in chosen_sides(tx, answer):
            tx.put(side)


class SetControl(Correction, frozen=True, tag="locations.set_control"):
    def what(self, view: View) -> str:
        return "Control points"

    def form(self, view: View) -> Form:
        place = territory_field(view, label="Location")
        same = points_at(view, sides(view)[0], place.example())
        return Form(
            title="Correct control points",
            text="The difference counts as earned in this turn.",
            fields=[
                place,
                _side_field(view),
                Number(key="points", label="It should have", high=999, default=None, sample=same),
            ],
        )

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        return {"points": points_at(view, view.get(Side, answer["side"]), answer["territory"])}

    def effect(self, view: View, answer: Answer) -> str:
        side, place = view.get(Side, answer["side"]), answer["territory"]
        had = points_at(view, side, place)
        return f"{side.name} had {had} CP at {place}, and now {answer['points']}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        side, place = tx.get(Side, answer["side"]), answer["territory"]
        ids = (f"{tx.turn}/{side.id}/{place}/correction {each}" for each in count(1))
        correction = Contest(
            id=next(id for id in ids if not tx.find(Contest, id)),
            audience=EVERYONE,
            turn=tx.turn,
            territory=place,
            side=side.id,
            points=answer["points"] - points_at(tx, side, place),
        )
        tx.put(correction)


@module.adds(DERIVED_TOTALS)
def _derived(view: View) -> Iterator[str]:
    yield CONTROL


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if sides(view) and not view.clock.finished:
        yield from (SetControl(ORGANISER), RedrawSides(ORGANISER))
