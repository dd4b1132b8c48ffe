"""Choosing a table's mission, and entering its result."""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER, tag_of
from forlorn.campaign.replay.answers import OldAnswer
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    WAY,
    Score,
    mission_of,
    reckon,
    tables,
    terms_of,
)
from forlorn.rules.games.treachery.battle_rules import MISSIONS, TREACHERY_RULES, Mission
from forlorn.rules.games.treachery.missions import pool, scenarios
from forlorn.rules.mechanics.battles.battle import Battle, Result, summary
from forlorn.rules.mechanics.battles.entry import (
    CloseBattles,
    ResultQuestion,
    await_result,
    report_field,
)
from forlorn.rules.mechanics.battles.hooks import OTHER_OUTCOMES, OUTCOME_CHOSEN, RESULT_IN
from forlorn.rules.mechanics.companion.play import Play
from forlorn.rules.mechanics.missions.lots import draw

HIGHEST_SCORE: Final = 999
_ROLL: Final = "roll"
_SO_FAR: Final = "so_far"

module = Module(data=[TREACHERY_RULES])


class ChooseMissions(Question, frozen=True, tag="treachery.missions"):
    def ask(self, view: View) -> Form | None:
        if not (waiting := tables(view)):
            return None
        numbers = {id: f"{n}. " for n, id in enumerate(scenarios(view), 1)}

        def choices(table: Battle) -> list[Choice]:
            open = pool(view, len(table.sides))
            return [
                Choice(_ROLL, "Roll for it"),
                *(Choice(m.id, numbers[m.id] + m.title, m.briefing) for m in open),
            ]

        return Form(
            title="Determine the missions" if waiting[1:] else "Determine the mission",
            text="Agree on one, or leave it to the dice.",
            topic="Determining the mission",
            fields=[
                Select(
                    key=f"table_{table.number}",
                    label=table.title,
                    help=summary(view, table),
                    choices=choices(table),
                    default=_ROLL,
                )
                for table in waiting
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for table in tables(tx):
            chosen = answer[f"table_{table.number}"]
            mission = _roll(tx, table).id if chosen == _ROLL else chosen
            tx.update(terms_of(tx, table), mission=mission)
            text = f"{table.title}: {summary(tx, table)} play {mission_of(tx, table).title}."
            tx.log(EVERYONE, text)


def _roll(tx: Transaction, table: Battle) -> Mission:
    """Two D6 pick one of 36 numbers evenly, and are thrown again for one with no mission."""
    missions, purpose = pool(tx, len(table.sides)), f"{table.title}: the mission"
    if [each.id for each in missions] != [each.id for each in MISSIONS(tx).missions]:
        return missions[draw(tx, [each.title for each in missions], purpose, table.id)]
    while True:
        sixes, units = tx.throw(EVERYONE, "2D6", purpose, by=ORGANISER, subject=table.id)
        if (number := (sixes - 1) * 6 + units) <= len(missions):
            return missions[number - 1]


class OpenTables(Step, frozen=True, tag="treachery.open"):
    def run(self, tx: Transaction) -> None:
        for table in tables(tx):
            await_result(tx, table, EnterScores(ORGANISER, table.id))
        tx.then(CloseBattles(ORGANISER, WAY))


def numbers(
    view: View, key: str, title: str, defaults: Mapping[str, int], high: int = HIGHEST_SCORE
) -> Iterator[Number]:
    """A box for each of these players, under one heading."""
    for player, default in defaults.items():
        name, top = view.name(player), max(high, default)
        yield Number(key=f"{player}_{key}", label=name, group=title, high=top, default=default)


def score_fields(view: View, table: Battle) -> Iterator[Field]:
    """Everything that result entry asks. The battle sheet prints a box for each."""
    entered = terms_of(view, table).scores or dict.fromkeys(table.sides, Score())
    points = {player: entered[player].mission for player in table.sides}
    yield from numbers(view, "points", "Mission points", points)
    group = f"Army all Battle Ready (+{TREACHERY_RULES(view).painted_bonus})"
    for player, each in entered.items():
        name = view.name(player)
        yield Toggle(key=f"{player}_painted", label=name, group=group, default=each.painted)
    yield report_field(table.report)


def _scores(table: Battle, answer: Answer) -> dict[str, Score]:
    return {p: Score(answer[f"{p}_points"], answer[f"{p}_painted"]) for p in table.sides}


def standing(play: Play) -> str:
    return ", ".join(f"{play.view.name(side)} {total}" for side, total in play.totals.items())


def cap_in_words(view: View) -> str:
    return f"Mission points count up to {TREACHERY_RULES(view).mission_cap}."


class EnterScores(ResultQuestion, frozen=True, tag="treachery.result"):
    def ask(self, view: View) -> Form:
        table = view.get(Battle, self.battle)
        fields, cap = list(score_fields(view, table)), cap_in_words(view)
        so_far = play.totals if (play := Play(view, table.id)).begun else {}
        if table.scores:
            played = [field.but(when=("unplayed", [False])) for field in fields]
            fields = [Toggle(key="unplayed", label="Not played after all"), *played]

        def preview(answer: Answer) -> Iterator[Note]:
            scored = replace(table, result=self.result(view, table, answer))
            if any(scored.scores.values()):
                verdict = f"{view.name(scored.winner)} wins" if scored.winner else "A draw"
                yield Note(verdict, f"{summary(view, scored)}.", player=scored.winner)

        return Form(
            title=f"{table.title}: {'change the result' if table.scores else 'result'}",
            text=cap if table.scores else f"{cap} To step through the battle, use the companion.",
            topic="Scoring a table",
            players=table.sides,
            fields=fields,
            suggested={f"{p}_points": min(n, HIGHEST_SCORE) for p, n in so_far.items()},
            confirm="Enter result",
            preview=preview,
        )

    def result(self, view: View, battle: Battle, answer: Answer) -> Result | None:
        played = not answer.get("unplayed")
        return reckon(view, _scores(battle, answer), answer["report"]) if played else None

    def keep(self, tx: Transaction, battle: Battle, answer: Answer) -> None:
        tx.update(terms_of(tx, battle), scores=_scores(battle, answer) if battle.result else {})


@module.adds(OTHER_OUTCOMES)
def _as_it_stands(view: View, table: Battle) -> Iterator[Choice]:
    if table.way == WAY and any((play := Play(view, table.id)).totals.values()):
        text = f"{standing(play)}, with nothing for painted armies"
        yield Choice(_SO_FAR, "Count the companion’s score", text)


@module.on(OUTCOME_CHOSEN)
def _count_it(tx: Transaction, table: Battle, outcome: str) -> None:
    if outcome == _SO_FAR:
        scores = {p: Score(Play(tx, table.id).totals[p]) for p in table.sides}
        tx.update(terms_of(tx, table), scores=scores)
        tx.update(table, result=reckon(tx, scores))


@module.adds(RESULT_IN)
def _result_in(view: View, old: OldAnswer) -> Iterator[tuple[str, bool]]:
    if old.step == tag_of(EnterScores):
        yield old.subject, not old.answer.get("unplayed")
