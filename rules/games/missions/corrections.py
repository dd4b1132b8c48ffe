"""Correcting a league's army lists, and what has befallen their units."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select, Several, Toggle
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions import armies
from forlorn.rules.games.missions.progression import (
    PROGRESSION_RULES,
    army,
    as_honour,
    is_tracked,
    trait_ids,
)
from forlorn.rules.mechanics.units.corrections import ArmyCorrection, ServiceCorrection
from forlorn.rules.mechanics.units.roster import Roster
from forlorn.rules.mechanics.units.service import Service, service_of
from forlorn.rules.mechanics.words import listed

module = Module()


class SetRoster(ArmyCorrection, frozen=True, tag="desk.roster"):
    noun = "The roster"

    def form(self, view: View) -> Form:
        form = armies.ChangeArmy(self.actor, self.player).ask(view)
        return form.but(title=f"Correct the roster of {view.name(self.player)}")

    def effect(self, view: View, answer: Answer) -> str:
        return f"{self.what(view)} is changed."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        armies.ChangeArmy(self.actor, self.player).resolve(tx, answer)


class SetService(ServiceCorrection, frozen=True, tag="desk.service"):
    noun = "A unit"

    def form(self, view: View) -> Form:
        rules, veterans = PROGRESSION_RULES(view), army(view, self.player)
        units = [Choice(id, each.name, f"{each.service.xp} XP") for id, each in veterans.items()]
        traits = [Choice(id, trait.name) for id, trait in rules.traits.items()]

        def now(fact: Callable[[Service], Answer]) -> tuple[str, dict[str, Answer]]:
            return "unit", {id: fact(each.service) for id, each in veterans.items()}

        xp, injured = now(lambda service: service.xp), now(lambda service: service.injured)
        most, held = max(rules.most_xp, *xp[1].values()), now(trait_ids)
        return Form(
            title=f"Correct a unit of {view.name(self.player)}",
            fields=[
                Select(key="unit", label="Unit", choices=units),
                Number(key="xp", label="XP", high=most, follows=xp),
                Toggle(key="injured", label="It is injured", follows=injured),
                Several(key="traits", label="Its traits", choices=traits, default=[], follows=held),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        unit = f"{army(view, self.player)[answer['unit']].name} of {view.name(self.player)}"
        traits = listed(as_honour(view, id).title for id in answer["traits"]) or "no trait"
        health = "injured" if answer["injured"] else "fit"
        return f"{unit} is {health}, with {answer['xp']} XP and {traits}."

    def changes(self, view: View, answer: Answer) -> dict[str, Service]:
        unit, honours = answer["unit"], tuple(as_honour(view, id) for id in answer["traits"])
        old = service_of(view, self.player, unit)
        return {unit: replace(old, xp=answer["xp"], injured=answer["injured"], honours=honours)}


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if is_tracked(view) and not view.clock.finished:
        yield from (SetRoster(ORGANISER, roster.id) for roster in view.all(Roster))
        yield from (SetService(ORGANISER, roster.id) for roster in view.all(Roster) if roster.units)
