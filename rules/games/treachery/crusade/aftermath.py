"""After a battle: tallies, experience, Requisition points and the victor's bonus."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form, Grid, GridRow, Number, Toggle
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery import battle_rules
from forlorn.rules.games.treachery.battle import TableTerms, mission_of, tables, terms_of
from forlorn.rules.games.treachery.crusade.cards import CARDS, force_of, names_of
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.games.treachery.crusade.honours import give_experience
from forlorn.rules.games.treachery.crusade.victors import GiveKeywords, GrantHonour, RewardKiller
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.units.service import Action, Fate, put_service, service_of
from forlorn.rules.mechanics.words import count, listed

COLUMNS: Final = (
    Toggle(key="destroyed", label="Destroyed"),
    Number(key="kills", label="Units killed", high=30),
    Number(key="agendas", label="Agenda XP", high=30),
)


class UpdateCrusades(Step, frozen=True, tag="crusade.update"):
    def run(self, tx: Transaction) -> None:
        if CARDS(tx) == "on":
            for table in tables(tx):
                for player in table.scores:
                    _count_the_battle(tx, table, player)


def _count_the_battle(tx: Transaction, table: Battle, player: str) -> None:
    force, mission = force_of(tx, player), mission_of(tx, table)
    tx.update(force, battles=force.battles + 1)
    bonus = mission.bonus if player == table.winner else None
    if bonus and bonus.effect == "requisition":
        tx.award(player, "rp", bonus.amount, "victor_bonus", f"Won {mission.title}")
    else:
        usual = CRUSADE_RULES(tx).requisition_per_battle
        tx.award(player, "rp", usual, "battle", f"Fought {mission.title}")
    tx.then(UpdateCards(player, table.id))
    if bonus and bonus.effect in ("trait", "relic"):
        tx.then(GrantHonour(player, table.id))
    elif bonus and bonus.effect == "keywords":
        tx.then(GiveKeywords(player, table.id))


def experience_rule(view: View) -> str:
    rules = CRUSADE_RULES(view).experience
    return (
        f"A unit earns {rules.for_taking_part} XP for taking part, 1 for every "
        f"{count(rules.kills_for_a_point, 'kill')} on its tally, and what its Agendas give."
    )


def _earned(view: View, player: str, unit: str, row: Answer) -> int:
    rules, before = CRUSADE_RULES(view).experience, service_of(view, player, unit).kills
    step = rules.kills_for_a_point
    for_kills: int = (before + row["kills"]) // step - before // step
    return rules.for_taking_part + for_kills + int(row["agendas"])


class UpdateCards(Question, frozen=True, tag="crusade.cards"):
    table: str

    def in_line(self, view: View) -> Note | None:
        return Note("Crusade cards", icon="card-text-outline") if self._fought(view) else None

    def why_skipped(self, view: View) -> str:
        text = (
            f"No Crusade card of {view.name(self.actor)} changes: none of their units was mustered."
        )
        return text if names_of(view, self.actor) else ""

    def _fought(self, view: View) -> dict[str, str]:
        army = view.get(TableTerms, self.table).armies.get(self.actor)
        names = names_of(view, self.actor)
        return {unit.id: unit.name for unit in army.units if unit.id in names} if army else {}

    def ask(self, view: View) -> Form | None:
        if not (units := self._fought(view)):
            return None
        rules, table = CRUSADE_RULES(view).experience, view.get(Battle, self.table)
        chosen = terms_of(view, table).agendas.get(self.actor, ())
        agendas = [
            each for each in battle_rules.TREACHERY_RULES(view).agendas.rows if each.id in chosen
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            earned = {id: _earned(view, self.actor, id, row) for id, row in answer["units"].items()}
            had = {id: service_of(view, self.actor, id).xp for id in earned}
            rising = [
                units[id]
                for id, xp in had.items()
                if rules.level(xp + earned[id]) > rules.level(xp)
            ]
            ranks = f"A new rank for {listed(rising)}." if rising else ""
            yield Note(f"{sum(earned.values())} XP in all", ranks, icon="chevron-double-up")

        def fault(answer: Answer) -> str:
            enemies = [
                terms_of(view, table).armies.get(each) for each in table.sides if each != self.actor
            ]
            fielded = sum(len(army.units) for army in enemies if army)
            kills = sum(row["kills"] for row in answer["units"].values())
            if all(enemies) and kills > fielded:
                return f"That is {kills} kills, and the others fielded {count(fielded, 'unit')}."
            return ""

        aims = " ".join(f"{each.title}: {each.text}" for each in agendas)
        rows = [GridRow(id=id, label=name, cells=COLUMNS) for id, name in units.items()]
        return Form(
            title="Update your Crusade cards",
            text=f"{experience_rule(view)} House rules.",
            topic="Experience",
            fields=[Grid(key="units", label="How each unit fared", rows=rows, help=aims)],
            fault=fault,
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, table = self.actor, tx.get(Battle, self.table)
        for unit, row in answer["units"].items():
            give_experience(tx, player, unit, _earned(tx, player, unit, row))
            card = service_of(tx, player, unit)
            fate: Fate = "destroyed" if row["destroyed"] else "survived"
            put_service(tx, player, unit, card.after(Action(table.id, row["kills"], fate=fate)))
        bonus = mission_of(tx, table).bonus
        if player == table.winner and bonus and bonus.effect == "experience":
            most = max(row["kills"] for row in answer["units"].values())
            tied = tuple(unit for unit, row in answer["units"].items() if row["kills"] == most)
            tx.then(RewardKiller(player, table.id, tied))
