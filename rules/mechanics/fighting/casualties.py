"""Results by unit. The winner is public, so each player enters their own casualties in private.

They may do so from the moment that the winner is in, and must before the results apply.
"""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Field, Form, Grid, GridRow, Number, Toggle
from forlorn.campaign.records import EVERYONE, Record, only
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.engagements import LineUp, fighter, line_up_of
from forlorn.rules.mechanics.armies.forces import Squad, keeps_a_roster
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle, battles, summary
from forlorn.rules.mechanics.battles.entry import open_battles
from forlorn.rules.mechanics.display.hooks import NOTICES
from forlorn.rules.mechanics.fighting.left_off import (
    beyond_the_table,
    left_off,
    left_off_field,
    took_part,
)
from forlorn.rules.mechanics.fighting.unit_outcomes import (
    Casualties,
    TakeCasualties,
    Toll,
    needed_to_survive,
)
from forlorn.rules.mechanics.fixtures.sizes import scaled_to
from forlorn.rules.mechanics.turns.attendance import has_left
from forlorn.rules.mechanics.words import count, listed

_MOST_KILLS = 20

module = Module()


class Reported(Record, frozen=True, kw_only=True, tag="casualties_reported"):
    """Everyone knows that these casualties are in, though not what they are."""


def _by_unit(view: View, battle: Battle) -> list[str]:
    return [
        side for side in battle.sides if keeps_a_roster(view, side) and fighter(view, battle, side)
    ]


def _late(view: View, battle: Battle) -> list[str]:
    asked = (player for player in _by_unit(view, battle) if not has_left(view, player))
    return [player for player in asked if not view.find(Reported, f"{battle.id}/{player}")]


def _row(squad: Squad) -> GridRow:
    return GridRow(
        id=squad.unit.id,
        label=squad.unit.name,
        detail=count(squad.models, "model"),
        cells=[
            Number(key="lost", label="Lost", high=squad.models),
            Toggle(key="down", label="Down"),
            Number(key="kills", label="Kills", high=_MOST_KILLS),
        ],
    )


def _grids(line_up: LineUp, prefix: str = "", group: str = "") -> Iterator[Grid]:
    parts = (
        ("units", "Fighting units", line_up.units),
        ("reserves", "Stacked units", line_up.reserves),
    )
    for key, label, squads in parts:
        if squads:
            yield Grid(key=prefix + key, label=label, group=group, rows=[*map(_row, squads)])


def _tolls(rows: Answer) -> dict[str, Toll]:
    return {id: Toll(**row) for id, row in rows.items()}


def _entered(line_up: LineUp, answer: Answer) -> Iterator[tuple[Squad, Toll]]:
    for key, squads in (("units", line_up.units), ("reserves", line_up.reserves)):
        yield from ((squad, Toll(**answer[key][squad.unit.id])) for squad in squads)


def _foreseen(view: View, entered: Sequence[tuple[Squad, Toll]]) -> Iterator[Note]:
    lost = sum(squad.points - squad.less(toll.lost).points for squad, toll in entered)
    yield Note(f"{lost:,} pts lost", "Everyone learns the points, but not the units.", icon="sigma")
    if dead := [squad.unit.name for squad, toll in entered if toll.lost == squad.models]:
        yield Note("Destroyed", f"{listed(dead)}.", icon="skull", tone="bad")
    down = [
        f"{squad.unit.name} {needed_to_survive(view, squad.unit)}+"
        for squad, toll in entered
        if toll.down and toll.lost < squad.models
    ]
    if down:
        yield Note("To survive being Down", f"{listed(down)}.", icon="dice-multiple")


class EnterCasualties(Question, frozen=True, tag="detachments.casualties"):
    private = True

    battle: str

    def ask(self, view: View) -> Form | None:
        battle = view.find(Battle, self.battle)
        if not battle or not battle.played:
            return None
        line_up = view.get(LineUp, f"{battle.id}/{self.actor}")
        if not line_up.units:  # a correction took the detachment off the map before it mustered
            return None
        enemy = line_up_of(view, battle, battle.opponent(self.actor))
        most = scaled_to(view, battle, self.actor)

        def fault(answer: Answer) -> str:
            kills = sum(toll.kills for _, toll in _entered(line_up, answer))
            if enemy and kills > len(enemy.fielded):
                return (
                    f"That is {kills} kills, and the enemy had {count(len(enemy.fielded), 'unit')}."
                )
            if not enemy and kills > _MOST_KILLS:
                return f"That is {kills} kills, and no enemy has more than {_MOST_KILLS} units."
            if most:
                return beyond_the_table([*_entered(line_up, answer)], answer["left_off"], most)
            return ""

        earlier = view.find(Casualties, line_up.id)
        form = Form(
            title=f"{'Change casualties' if earlier else 'Casualties'} of battle {battle.number}",
            text="Down is fled, fleeing or immobilised. Kills are whole enemy units destroyed.",
            topic="Casualties",
            about=[Note(battle.title, summary(view, battle), icon="sword-cross")],
            fields=[*_grids(line_up), *([left_off_field(line_up, most)] if most else [])],
            fault=fault,
            confirm="Enter casualties",
            preview=lambda answer: _foreseen(view, list(_entered(line_up, answer))),
        )
        return form.filled_in(earlier.as_answer()) if earlier else form

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, player = tx.get(Battle, self.battle), self.actor
        off, line_up = set[str](), tx.get(LineUp, f"{battle.id}/{player}")
        if most := scaled_to(tx, battle, player):
            present = took_part([*_entered(line_up, answer)])
            off = left_off(line_up, most, answer["left_off"], present)
        tx.put(
            Casualties(
                id=f"{battle.id}/{player}",
                audience=only(player),
                units=_tolls(answer["units"]),
                reserves=_tolls(answer.get("reserves", {})),
                left_off=tuple(sorted(off)),
            )
        )
        if battle.stage == "open":
            tx.put(Reported(id=f"{battle.id}/{player}", audience=EVERYONE))
            tx.offer(self, optional=True)

    def in_line(self, view: View) -> Note:
        return Note(
            "Casualties",
            aside=view.map.labelled(view.get(Battle, self.battle).territory),
            icon="skull",
        )


@module.on(hooks.RESULT_ENTERED)
def _invite(tx: Transaction, battle: Battle, answer: Answer) -> None:
    for player in _by_unit(tx, battle):
        tx.offer(EnterCasualties(player, battle.id), optional=True)


@module.on(hooks.BATTLES_CLOSED)
def _call_in_the_rest(tx: Transaction) -> None:
    tx.clear(Reported)
    due = []
    for battle in battles(tx):
        for player in _by_unit(tx, battle):
            entered = tx.find(Casualties, f"{battle.id}/{player}")
            if entered and not battle.played:  # its result was taken back
                tx.delete(entered)
            elif (
                not entered
                and battle.played
                and battle.stage == "final"
                and line_up_of(tx, battle, player)
            ):
                due.append(EnterCasualties(player, battle.id))
    tx.then(*sorted(due, key=lambda ask: ask.actor))


@module.on(hooks.BATTLE_FOUGHT)
def _apply(tx: Transaction, battle: Battle) -> None:
    if battle.played:
        tx.then(*(TakeCasualties(battle.id, player) for player in _by_unit(tx, battle)))


@module.adds(hooks.RESULT_DETAILS)
def _details(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    if late := _late(view, battle):
        names = listed(map(view.name, late))
        yield f"Casualties are still due from {names}."


@module.adds(NOTICES)
def _still_due(view: View) -> Iterator[Section]:
    played = (battle for battle in open_battles(view) if battle.played)
    if notes := tuple(
        Note(view.name(player), aside=f"Battle {battle.number}", player=player)
        for battle in played
        for player in _late(view, battle)
    ):
        yield Section("Casualties still due", notes)


@module.adds(hooks.RESULT_FIELDS)
def _on_paper(view: View, battle: Battle) -> Iterator[Field]:
    """Only the two players' sheet can see the line-ups, so the public form has none of these."""
    for role, player in battle.roles.items():
        if line_up := line_up_of(view, battle, player):
            yield from _grids(line_up, f"{role}_", f"Casualties of {view.name(player)}")
