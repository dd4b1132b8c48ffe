"""The armies as they are shown: in the window, on briefings, battle sheets and army sheets."""

from collections.abc import Iterable, Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.view import View
from forlorn.rules.games.missions.corrections import SetService
from forlorn.rules.games.missions.progression import (
    PROGRESSION_RULES,
    army,
    cost_of,
    is_tracked,
    level_of,
    trait_ids,
)
from forlorn.rules.games.missions.scoring import CVP
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import FIELDED, MISSION_SECTIONS, POINTS
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.units.army_sheet import (
    ArmySheet,
    ForceCard,
    Goal,
    UnitCard,
    most_experienced,
)
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS, FORCE_CARDS
from forlorn.rules.mechanics.units.roster import describe
from forlorn.rules.mechanics.units.service import Service, Veteran
from forlorn.rules.mechanics.words import capitalised, count, listed

_BLANK_CARDS: Final = 10  # for a player who keeps their list on paper

module = Module()


def _points(view: View, veterans: Iterable[Veteran]) -> int:
    return sum(cost_of(view, veteran) for veteran in veterans)


def _standing(service: Service) -> str:
    """Such as "7 XP, Agile, injured"."""
    return ", ".join([f"{service.xp} XP", *service.titles, *["injured"] * service.injured])


def _trait_key(view: View, ids: Iterable[str]) -> Section:
    wanted = set(ids)
    traits = (trait for id, trait in PROGRESSION_RULES(view).traits.items() if id in wanted)
    return Section("Traits", tuple(Note(trait.name, trait.text) for trait in traits))


@module.adds(EDGES)
def _injuries(view: View, player: str) -> Iterator[Edge]:
    for id, veteran in army(view, player).items():
        if veteran.service.injured:
            yield Edge(
                key=f"injured/{id}",
                title=f"{veteran.name} injured",
                text=PROGRESSION_RULES(view).injury,
                icon="bandage",
                tone="bad",
                expires="After your next game",
            )


@module.adds(POINTS)
def _size(view: View, battle: Battle, player: str) -> Iterator[int]:
    if veterans := army(view, player):
        yield _points(view, veterans.values())


@module.adds(FIELDED)
def _fielded(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if veterans := army(view, player).values():
        yield Note(
            f"{count(len(veterans), 'unit')} listed", aside=f"{_points(view, veterans):,} pts"
        )
    for veteran in veterans:
        if traits := veteran.service.titles:
            yield Note(f"{veteran.name}: {', '.join(traits)}")


@module.adds(MISSION_SECTIONS)
def _traits_in_play(view: View, battle: Battle) -> Iterator[Section]:
    veterans = (veteran for side in battle.sides for veteran in army(view, side).values())
    yield _trait_key(view, (id for veteran in veterans for id in trait_ids(veteran.service)))


@module.adds(hooks.BRIEFING_SECTIONS)
def _own_army(view: View) -> Iterator[Section]:
    notes = (
        Note(
            f"{veteran.name}: {_standing(veteran.service)}", aside=f"{cost_of(view, veteran):,} pts"
        )
        for veteran in army(view, view.seat).values()
    )
    yield Section("Your army", tuple(notes), lists_units=True)


@module.adds(hooks.FIXTURES)
def _armies(view: View) -> Iterator[Section]:
    notes = []
    for player in view.players:
        if not player.gone and (veterans := army(view, player.id).values()):
            notable = [
                f"{veteran.name} ({_standing(veteran.service)})"
                for veteran in veterans
                if level_of(view, veteran) or veteran.service.injured
            ]
            text = f"{listed(notable)}." if notable else "No veterans yet, and no injuries."
            notes.append(
                Note(player.name, text, aside=f"{_points(view, veterans):,} pts", player=player.id)
            )
    yield Section("Armies", () if view.clock.finished else tuple(notes))


@module.adds(hooks.EPILOGUE)
def _honours(view: View) -> Iterator[Section]:
    if is_tracked(view):
        yield most_experienced(view, lambda service: (_standing(service), ""))


@module.adds(ARMY_SHEETS)
def _army_sheet(view: View) -> Iterator[ArmySheet]:
    if not is_tracked(view):
        return
    veterans, rules = army(view, view.seat).values(), PROGRESSION_RULES(view)
    facts = [("CVP", str(view.total(view.seat, CVP)))]
    if veterans:
        facts.append(("Points, with levels", f"{_points(view, veterans):,}"))
    yield ArmySheet(
        title="Army sheet",
        heading=heading(view),
        banner=banners(view)[view.seat],
        facts=tuple(facts),
        units=tuple(_card(view, each) for each in veterans) or (UnitCard(""),) * _BLANK_CARDS,
        track=(rules.level_xp, rules.most_xp),
        rules=(Section("After a game", tuple(_reminders(view))), _trait_key(view, rules.traits)),
    )


@module.adds(FORCE_CARDS)
def _list(view: View, player: str) -> Iterator[ForceCard]:
    if veterans := army(view, player).values():
        yield ForceCard(
            name="Army list",
            facts=(count(len(veterans), "unit"),),
            size=f"{_points(view, veterans):,} pts",
            units=tuple(_card(view, each) for each in veterans),
            correction=SetService(ORGANISER, player).id,
        )


def _card(view: View, veteran: Veteran) -> UnitCard:
    rules, level = PROGRESSION_RULES(view), level_of(view, veteran)
    goal = Goal(level * rules.level_xp, (level + 1) * rules.level_xp, f"level {level + 1}")
    added = cost_of(view, veteran) - veteran.unit.points
    return UnitCard(
        name=veteran.name,
        detail=capitalised(describe(veteran.unit)),
        points=f"{veteran.unit.points:,}{f' + {added}' if added else ''} pts",
        service=veteran.service,
        id=veteran.unit.id,
        rank=f"Level {level}" if level else "",
        harm="Injured" * veteran.service.injured,
        goal=goal if goal.xp <= rules.most_xp else None,
    )


def _reminders(view: View) -> Iterator[Note]:
    rules = PROGRESSION_RULES(view)
    yield Note(
        "XP",
        f"{rules.survival_xp} for not being a casualty, {rules.unit_xp} for each unit killed, "
        f"{rules.hero_xp} for each hero.",
    )
    yield Note("Casualty", f"It lost more than half its models. {_in_a_line(rules.recovery)}")
    yield Note("Injured", f"For your next game, {rules.injury}")
    yield Note(
        "Level",
        f"Every {rules.level_xp} XP add {rules.level_points} points and a trait. "
        f"{_in_a_line(rules.levelling)} Roll a repeat again.",
    )


def _in_a_line(table: Table) -> str:
    return f"Roll a {table.dice}: {', '.join(f'({span}) {text}' for span, text in table.spans())}."
