"""Whoever takes an outlaw station destroys it or keeps it, there and then."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.hooks import LAPSES, Lapse
from forlorn.rules.mechanics.features.lapses import lapses_at
from forlorn.rules.mechanics.features.uses import roll_for_vp
from forlorn.rules.mechanics.territory.control import features, set_features
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.calendar import last_turn

STATION = "outlaw_station"

module = Module()


@module.on(FLAG_RAISED)
def _meet_outlaws(tx: Transaction, player: str, territory: str, former: str) -> None:
    if STATION in features(tx, territory):
        tx.then(JudgeOutlaws(player, territory))


class JudgeOutlaws(Question, frozen=True, tag="features.outlaws"):
    territory: str

    def ask(self, view: View) -> Choose:
        guides = f"In battles on this world: {FEATURE_RULES(view).features[STATION].reminder}"
        keep = Choice("keep", "Keep them as guides", guides, icon="map-marker-path")
        destroy = Choice(
            "destroy", "Destroy the station", "D3 VP; it is gone for good", icon="fire"
        )
        no_more_battles = view.turn == last_turn(view) and view.clock.phase != "movement"
        return Choose(
            title=f"The outlaws of {view.map.called(self.territory)}",
            text="Decide now. A station that you keep offers its next owner the same choice.",
            topic="Outlaw station",
            territory=self.territory,
            choices=[destroy, keep] if no_more_battles else [keep, destroy],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, territory = self.actor, self.territory
        verb = "kept" if answer == "keep" else "destroyed"
        text = f"{tx.name(player)} {verb} the outlaw station at {tx.map.called(territory)}."
        tx.log(EVERYONE, text, player=player, territory=territory, headline=True)
        if answer == "destroy":
            roll_for_vp(tx, player, "D3", territory, STATION)
            set_features(tx, territory, (id for id in features(tx, territory) if id != STATION))


@module.adds(LAPSES)
def _lapses(view: View, step: Step, changed: Sequence[Record]) -> Iterator[Lapse]:
    if isinstance(step, JudgeOutlaws):
        yield from lapses_at(view, changed, step.actor, step.territory, STATION, "choice", step)
