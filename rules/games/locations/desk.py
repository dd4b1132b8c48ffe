"""The organiser's desk at the five locations."""

from collections.abc import Iterator
from itertools import count

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.control import CONTROL, Contest, points_at
from forlorn.rules.games.locations.sides import RedrawSides
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import DERIVED_TOTALS
from forlorn.rules.mechanics.teams.choosing import team_field
from forlorn.rules.mechanics.teams.team import Team, teams
from forlorn.rules.mechanics.territory.control import territory_field

module = Module()


class SetControl(Correction, frozen=True, tag="locations.set_control"):
    noun = "Control points"

    def form(self, view: View) -> Form:
        place = territory_field(view, label="Location")
        same = points_at(view, teams(view)[0], place.example())
        return Form(
            title="Correct control points",
            text="The difference counts as earned in this turn.",
            fields=[
                place,
                team_field(view),
                Number(key="points", label="It should have", high=999, default=None, sample=same),
            ],
        )

    def standing(self, view: View, answer: Answer) -> dict[str, Answer]:
        return {"points": points_at(view, view.get(Team, answer["side"]), answer["territory"])}

    def effect(self, view: View, answer: Answer) -> str:
        side, place = view.get(Team, answer["side"]), answer["territory"]
        had = points_at(view, side, place)
        return f"{side.name} had {had} CP at {place}, and now {answer['points']}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        side, place = tx.get(Team, answer["side"]), answer["territory"]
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
    if teams(view) and not view.clock.finished:
        yield from (SetControl(ORGANISER), RedrawSides(ORGANISER))
