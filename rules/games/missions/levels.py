"""Each level brings a trait that the unit does not have yet."""

from typing import Final

from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.progression import (
    PROGRESSION_RULES,
    army,
    as_honour,
    level_of,
    trait_ids,
)
from forlorn.rules.mechanics.dice_tables import Row
from forlorn.rules.mechanics.units.service import Veteran, put_service, roll_honour

MOST_ROLLS: Final = 10  # for one trait. If they are all repeats, the player picks


def open_traits(view: View, veteran: Veteran) -> list[str]:
    """The other half of Specialist opens only when nothing else is left."""
    traits, held = PROGRESSION_RULES(view).traits, trait_ids(veteran.service)
    lacking = [id for id in traits if id not in held]
    kinds = {traits[id].kind for id in held}
    return [id for id in lacking if traits[id].kind not in kinds] or lacking


class LevelUp(Step, frozen=True, tag="missions.level_up"):
    """It comes round again until the unit has a trait for each of its levels."""

    player: str
    unit: str

    def run(self, tx: Transaction) -> None:
        veteran = army(tx, self.player).get(self.unit)
        if veteran and len(veteran.service.honours) < level_of(tx, veteran):
            tx.then(PickTrait(self.player, self.unit, self._roll(tx, veteran)))

    def _roll(self, tx: Transaction, veteran: Veteran) -> str:
        """The kind of trait that it gets, or "" for any."""
        rules, subject = PROGRESSION_RULES(tx), f"{self.player}/{self.unit}"
        kinds = {rules.traits[id].kind for id in open_traits(tx, veteran)}
        if len(kinds) == 1:
            return ""

        def roll(again: bool) -> Row:
            purpose = f"Trait for {veteran.name}{', after a repeat' * again}"
            return rules.levelling.roll(tx, EVERYONE, purpose, self.player, subject)

        row = roll_honour(roll, lambda row: row.effect in ("", *kinds), MOST_ROLLS)
        if row is None:
            return ""
        text = f"{veteran.name} of {tx.name(self.player)} rolled {row.text}."
        tx.log(EVERYONE, text, player=self.player)
        return row.effect


class PickTrait(Question, frozen=True, tag="missions.pick_trait"):
    """With only one to pick from, it answers itself."""

    unit: str
    kind: str

    def ask(self, view: View) -> Choose | None:
        if (veteran := army(view, self.actor).get(self.unit)) is None:
            return None
        traits = {id: PROGRESSION_RULES(view).traits[id] for id in open_traits(view, veteran)}
        return Choose(
            title=f"A trait for {veteran.name}",
            text=f"It has reached level {len(veteran.service.honours) + 1}.",
            topic="Levels and traits",
            choices=[
                Choice(id, trait.name, trait.text)
                for id, trait in traits.items()
                if self.kind in ("", trait.kind)
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        veteran, rules = army(tx, self.actor)[self.unit], PROGRESSION_RULES(tx)
        service = veteran.service.gaining(as_honour(tx, answer))
        put_service(tx, self.actor, self.unit, service)
        text = (
            f"{veteran.name} of {tx.name(self.actor)} reached level {len(service.honours)}: "
            f"{rules.traits[answer].name}, for {rules.level_points} points more."
        )
        tx.log(EVERYONE, text, player=self.actor, news_for=(self.actor,))
        tx.then(LevelUp(self.actor, self.unit))
