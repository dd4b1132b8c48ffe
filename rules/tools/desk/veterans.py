"""Correcting a league's army lists, and what has befallen their units."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select, Several, Toggle
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import Module
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions import armies
from forlorn.rules.games.missions.progression import PROGRESSION_RULES, army, is_tracked
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.units.roster import Roster
from forlorn.rules.mechanics.words import listed

module = Module()


class SetRoster(Correction, frozen=True, tag="desk.roster"):
    player: str

    def what(self, view: View) -> str:
        return f"The roster of {view.name(self.player)}"

    def form(self, view: View) -> Form:
        form = armies.ChangeArmy(self.actor, self.player).ask(view)
        return form.but(title=f"Correct the roster of {view.name(self.player)}")

    def effect(self, view: View, answer: Answer) -> str:
        return f"The roster of {view.name(self.player)} is changed."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        armies.ChangeArmy(self.actor, self.player).resolve(tx, answer)


class SetService(Correction, frozen=True, tag="desk.service"):
    player: str

    def what(self, view: View) -> str:
        return f"A unit of {view.name(self.player)}"

    def form(self, view: View) -> Form:
        book, veterans = PROGRESSION_RULES(view), army(view, self.player)
        units = [Choice(id, each.name, f"{each.service.xp} XP") for id, each in veterans.items()]
        traits = [Choice(id, trait.name) for id, trait in book.traits.items()]

        def now(fact: str) -> tuple[str, dict[str, Answer]]:
            return "unit", {id: getattr(each.service, fact) for id, each in veterans.items()}

        most = max(book.most_xp, *now("xp")[1].values())
        return Form(
            title=f"Correct a unit of {view.name(self.player)}",
            fields=[
                Select(key="unit", label="Unit", choices=units),
                Number(key="xp", label="XP", high=most, follows=now("xp")),
                Toggle(key="injured", label="It is injured", follows=now("injured")),
                Several(
                    key="traits",
                    label="Its traits",
                    choices=traits,
                    default=[],
                    follows=now("traits"),
                ),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        unit = f"{army(view, self.player)[answer['unit']].name} of {view.name(self.player)}"
        traits = (
            listed(PROGRESSION_RULES(view).traits[id].name for id in answer["traits"]) or "no trait"
        )
        health = "injured" if answer["injured"] else "fit"
        return f"{unit} is {health}, with {answer['xp']} XP and {traits}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        service, traits = army(tx, self.player)[answer["unit"]].service, tuple(answer["traits"])
        tx.update(service, xp=answer["xp"], injured=answer["injured"], traits=traits)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if armies.module in view.rules.modules and is_tracked(view) and not view.clock.finished:
        yield from (SetRoster(ORGANISER, roster.id) for roster in view.all(Roster))
        yield from (SetService(ORGANISER, roster.id) for roster in view.all(Roster) if roster.units)
