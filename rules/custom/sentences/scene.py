"""What a sentence is about, and the players and territories that its words pick out."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import filterfalse, pairwise
from typing import Any, Self

from msgspec import Struct, structs

from forlorn.campaign.players import Player
from forlorn.campaign.records import Clock, Record, RuleData
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.sentences.hooks import ARMY_IN, LENT_DEFINITION
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord
from forlorn.rules.mechanics.teams.team import Team, allies
from forlorn.rules.mechanics.territory.control import Site, control, featured, sites_of
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import capitalised


class Scene(Struct, frozen=True, omit_defaults=True):
    you: str
    here: str = ""
    opponent: str = ""
    battle: str = ""
    army: str = ""
    chosen: str = ""
    number: int = 0  # that the player chose
    faces: tuple[int, ...] = ()
    roll: int = 0
    depth: int = 0  # how many rules set each other off to get here

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Graded(SideRecord, frozen=True, kw_only=True, tag="custom.graded"):
    grade: str


class Home(Record, frozen=True, kw_only=True, tag="custom.home"):
    """Its id is the player."""

    territory: str


class Condition(Record, frozen=True, kw_only=True, tag="custom.state"):
    """One of the definition's states, on a territory, a player or an army."""

    state: str
    subject: str
    by: str  # the player whose rule set it
    since: int


class Overture(Record, frozen=True, kw_only=True, tag="custom.overture"):
    """Those whom a player, its id, would be allied with. An alliance takes both."""

    to: tuple[str, ...]


@common(RuleData)
def defined(view: View) -> Definition:
    return getattr(view.rules, "definition", None) or LENT_DEFINITION(view)[0]


@common_for(RuleData)
def said(view: View, text: str) -> str:
    """With the club's own word for <army>, <Territories> and the like."""

    def word(mark: re.Match[str]) -> str:
        own: str = getattr(defined(view).words, mark[1].lower(), mark[0])
        return own if mark[1].islower() else capitalised(own)

    return re.sub(r"<([A-Za-z]+)>", word, text)


def scene_of(battle: Battle, player: str, view: View | None = None) -> Scene:
    """Given a view, it knows the player's army too."""
    opponent = battle.winner if battle.winner not in ("", player) else battle.opponent(player)
    army = next(iter(ARMY_IN(view, battle, player)), "") if view else ""
    return Scene(player, battle.territory, opponent, battle.id, army)


def season_of(definition: Definition, turn: int) -> str:
    seasons = definition.calendar.seasons
    year = [id for id, season in seasons.items() for _ in range(season.turns)]
    return year[max(turn - 1, 0) % len(year)] if year else ""


@common(RuleData, Clock)
def _season(view: View) -> str:
    return season_of(defined(view), view.turn)


def in_season(view: View, seasons: Sequence[str]) -> bool:
    return not seasons or _season(view) in seasons


@common_for(RuleData, Player, Team, Overture)
def friends(view: View, player: str) -> Sequence[str]:
    """Teammates or declared allies, without the player."""
    if defined(view).teams.kind != "declared":
        return allies(view, player)
    offers = {each.id: each.to for each in view.all(Overture)}
    wanted = offers.get(player, ())
    return [each for each in remaining(view) if each in wanted and player in offers.get(each, ())]


def home_of(view: View, player: str) -> str:
    home = view.find(Home, player)
    return home.territory if home else ""


def whom(view: View, who: str, scene: Scene) -> list[str]:
    if who == "you":
        one = scene.you
    elif who in ("opponent", "chosen"):
        one = getattr(scene, who)
    elif who == "holder":
        one = control(view).holders.get(scene.here, "")
    else:
        return list(_groups(view, scene.you).get(who, ()))
    return [one] if one in _players(view) else []  # a garrison is none


@common_for(RuleData, Player, Team, Overture)
def _groups(view: View, you: str) -> Mapping[str, Sequence[str]]:
    team = [player for player in (you, *friends(view, you)) if player in _players(view)]
    everyone = remaining(view)
    return {
        "team": team,
        "allies": [player for player in team if player != you],
        "rivals": [player for player in everyone if player not in team],
        "everyone": everyone,
        "any": everyone,
    }


@common(Player)
def _players(view: View) -> set[str]:
    return {player.id for player in view.players}


def holders(view: View, whose: str, scene: Scene) -> list[str]:
    """As `whom`, with "" for unheld ground."""
    if whose == "any":
        return list(control(view).holdings)
    return [""] if whose == "nobody" else whom(view, whose, scene)


def has_state(view: View, state: str, subject: str) -> bool:
    return view.find(Condition, f"{state}/{subject}") is not None


def standing_on(view: View, territory: str) -> tuple[str, ...]:
    """Its tile types and buildings, with the plain tile if it has no other."""
    return _standing(view, featured(view).get(territory, ()))


@common_for(RuleData)
def _standing(view: View, features: tuple[str, ...]) -> tuple[str, ...]:
    definition = defined(view)
    there = tuple(id for id in features if id in definition.features)
    bare = definition.map.plain and definition.tiles.keys().isdisjoint(there)
    return (definition.map.plain, *there) if bare else there


@common_for(Site, RuleData, Condition)
def of_kind(view: View, kind: str) -> set[str]:
    """The territories that have a tile type, building, group or state, or are in a region."""
    found = where(view, _features_of_kind(view, kind))
    found.update([each.subject for each in view.all(Condition) if each.state == kind])
    return found.union(_region(view, kind))


def where(view: View, ids: Set[str]) -> set[str]:
    """The territories on which any of these tile types or buildings stands."""
    definition, found = defined(view), set[str]().union(*[sites_of(view, id) for id in ids])
    if definition.map.plain in ids:
        tiled = (sites_of(view, id) for id in definition.tiles)
        found |= set(view.map.territories).difference(*tiled)
    return found


@common_for(RuleData)
def _features_of_kind(view: View, kind: str) -> Set[str]:
    return {id for id, each in defined(view).features.items() if kind in (id, *each.groups)}


@common_for()
def _region(view: View, region: str) -> Sequence[str]:
    return [id for id, place in view.map.territories.items() if place.region == region]


def has_kind(view: View, territory: str, kind: str) -> bool:
    """Every territory is of the kind ""."""
    return bool(territory) and (not kind or territory in of_kind(view, kind))


def territories(
    view: View,
    scene: Scene,
    *,
    of: str = "",
    without: str = "",
    whose: str = "you",
    within: int | None = None,
) -> list[str]:
    held = control(view).holdings
    found: list[str] = []
    for holder in holders(view, whose, scene):
        found += held.get(holder, ())
    if within is not None:
        near = view.map.steps(scene.here, limit=within) if scene.here else {}
        found = list(filter(near.__contains__, found))
    if of:
        found = list(filter(of_kind(view, of).__contains__, found))
    return list(filterfalse(of_kind(view, without).__contains__, found)) if without else found


@common(RuleData)
def _edges(view: View) -> Mapping[frozenset[str], tuple[str, ...]]:
    edges: dict[frozenset[str], tuple[str, ...]] = {}
    for border in defined(view).map.borders:
        for pair in map(frozenset, pairwise(border.along)):
            edges[pair] = (*edges.get(pair, ()), border.edge)
    return edges


def edges_between(view: View, a: str, b: str) -> tuple[str, ...]:
    edges = _edges(view)
    return edges.get(frozenset((a, b)), ()) if edges else ()


def subjects(view: View, state: str, who: str, scene: Scene) -> list[str]:
    """What a sentence means that state to be on."""
    on = defined(view).states[state].on
    if on == "player":
        return whom(view, who, scene)
    subject = scene.here if on == "territory" else scene.army
    return [subject] if subject else []
