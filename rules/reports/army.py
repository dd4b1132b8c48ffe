"""One player's army, unit by unit, with the battles that each has fought."""

from collections.abc import Mapping
from typing import Any, Final, Literal

from msgspec import Struct

from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.hooks import BATTLE_FACTS
from forlorn.rules.mechanics.display.naming import banners, turn_name
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.units.army_sheet import ForceCard, UnitCard
from forlorn.rules.mechanics.units.forces import history_of
from forlorn.rules.mechanics.units.hooks import FORCE_CARDS
from forlorn.rules.mechanics.units.roster import describe
from forlorn.rules.mechanics.units.service import Action, retired_from
from forlorn.rules.mechanics.words import capitalised, count, listed

_FATES: Final = {"down": "Down, but got away", "casualty": "a casualty", "destroyed": "destroyed"}


class Fought(Struct, frozen=True):
    """A battle, from one side."""

    battle: str
    turn: int
    when: str  # "Turn 3"
    territory: str
    mission: str
    where: str  # the place and the mission, or else what kind of battle it was
    against: tuple[str, ...]  # by name
    result: Literal["won", "drew", "lost"]
    how: str  # "played", "dice" or "forfeit"

    @property
    def words(self) -> str:
        verb = {"won": "Beat", "drew": "Drew with", "lost": "Lost to"}[self.result]
        verb = "Lost against" if self.result == "lost" and self.against[1:] else verb
        return f"{verb} {listed(self.against)}{f' by {self.how}' * (self.how != 'played')}"


class Deed(Struct, frozen=True):
    """A unit's part in a battle."""

    fought: Fought
    action: Action

    @property
    def words(self) -> str:
        action = self.action
        lost = action.lost and action.fate != "destroyed"
        facts = (
            count(action.kills, "kill") if action.kills else "",
            f"lost {count(action.lost, 'model')}" if lost else "",
            _FATES.get(action.fate, ""),
        )
        return capitalised(", ".join(filter(None, facts)) or "survived")


class UnitPage(Struct, frozen=True):
    card: UnitCard
    deeds: tuple[Deed, ...]  # oldest first
    retired: int | None = None  # the turn in which it did
    retired_when: str = ""

    @property
    def tally(self) -> str:
        service = self.card.service
        if not service.played:
            return "No battles on record" if service.xp else "Yet to fight"
        return f"{count(service.played, 'battle')}, {count(service.kills, 'kill')}"

    @property
    def to_go(self) -> str:
        goal = self.card.goal
        return f"{goal.xp - self.card.service.xp} to {goal.reward}" if goal else ""


class ForcePage(Struct, frozen=True):
    card: ForceCard
    units: tuple[UnitPage, ...]
    battles: tuple[Fought, ...]


class ArmyPage(Struct, frozen=True):
    banner: Banner
    forces: tuple[ForcePage, ...]
    retired: tuple[UnitPage, ...]
    battles: tuple[Fought, ...]  # all of the player's
    no_forces: str  # said if there are none

    @property
    def record(self) -> str:
        results = [each.result for each in self.battles]
        tallies = (f"{each} {results.count(each)}" for each in ("won", "drew", "lost"))
        return capitalised(", ".join(tallies)) if results else "No battles yet"


def army_page(view: View, player: str) -> ArmyPage:
    """As much of it as this seat may see."""
    missions = {id: value for id, key, value in BATTLE_FACTS(view) if key == "mission"}
    # A battle's units and forces have their history a moment before it is settled.
    closed = (each for each in battles_since(view) if each.stage in ("final", "settled"))
    over = {each.id: each for each in closed if each.result and each.result.how != "void"}

    def fought(sides: Mapping[str, str]) -> tuple[Fought, ...]:
        known = ((over[id], side) for id, side in sides.items() if id in over)
        return tuple(_fought(view, each, side, missions.get(each.id, "")) for each, side in known)

    def page(card: UnitCard, retired: int | None = None) -> UnitPage:
        deeds = (
            Deed(f, each) for each in card.service.battles for f in fought({each.battle: player})
        )
        when = "" if retired is None else f"Retired: {turn_name(retired, view.rules.turn_word)}"
        return UnitPage(card, tuple(deeds), retired, when)

    forces = (
        ForcePage(each, tuple(map(page, each.units)), fought(history_of(view, each.id)))
        for each in FORCE_CARDS(view, player)
    )
    retired = (
        page(
            UnitCard(u.name, capitalised(describe(u)), f"{u.points:,} pts", service, id=u.id), when
        )
        for retirement, service in retired_from(view, player)
        for u, when in [(retirement.unit, retirement.turn)]
    )
    own = {b.id: player for b in over.values() if player in b.sides}
    none = worded(view, "No army is on record. Any list is the players’ to keep, on paper.")
    return ArmyPage(banners(view)[player], tuple(forces), tuple(retired), fought(own), none)


def _fought(view: View, battle: Battle, side: str, mission: str) -> Fought:
    assert battle.result
    leaders = battle.result.leaders or ([battle.winner] if battle.winner else battle.sides)
    place = view.map.called(battle.territory) if battle.territory else ""
    return Fought(
        battle=battle.id,
        turn=battle.turn,
        when=turn_name(battle.turn, view.rules.turn_word),
        territory=battle.territory,
        mission=mission,
        where=", ".join(filter(None, (place, mission))) or battle.label,
        against=tuple(map(view.name, battle.rivals(side))),
        result="won" if side == battle.winner else "drew" if side in leaders else "lost",
        how=battle.result.how,
    )


def army_json(view: View, player: str) -> dict[str, Any]:
    page = army_page(view, player)
    return {
        "player": page.banner.name,
        "forces": [_force_json(each) for each in page.forces],
        "retired": [_unit_json(each) | {"retired": each.retired} for each in page.retired],
        "battles": [*map(_battle_json, page.battles)],
    }


def _force_json(force: ForcePage) -> dict[str, Any]:
    card = force.card
    return {
        "id": card.id or None,
        "name": card.name,
        "territory": card.territory or None,
        "size": card.size,
        "facts": list(card.facts),
        "units": None if card.secret else [*map(_unit_json, force.units)],
        "battles": [*map(_battle_json, force.battles)],
    }


def _unit_json(unit: UnitPage) -> dict[str, Any]:
    card, service = unit.card, unit.card.service
    return {
        "id": card.id,
        "name": card.name,
        "detail": card.detail,
        "size": card.points,
        "rank": card.rank or None,
        "harm": card.harm or None,
        **{key: getattr(service, key) for key in ("xp", "played", "survived", "kills")},
        "honours": service.titles,
        "battles": [
            _battle_json(each.fought)
            | {key: getattr(each.action, key) for key in ("kills", "lost", "fate")}
            for each in unit.deeds
        ],
    }


def _battle_json(fought: Fought) -> dict[str, Any]:
    return {
        "id": fought.battle,
        "turn": fought.turn,
        "territory": fought.territory or None,
        "mission": fought.mission or None,
        "against": list(fought.against),
        "result": fought.result,
        "how": fought.how,
    }
