"""The Map block in play: the set-up, and what stands on a territory."""

from collections.abc import Iterator
from itertools import pairwise

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.map.model import Map
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.blocks.maps import homes_on, scattered
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.sentences.scene import (
    Home,
    defined,
    edges_between,
    home_of,
    said,
    standing_on,
)
from forlorn.rules.mechanics.corrections.hooks import JOINED
from forlorn.rules.mechanics.display.board import Line, Symbol
from forlorn.rules.mechanics.display.hooks import (
    FEATURE_SYMBOLS,
    LINES,
    MARKS,
    PROSPECTS,
    TERRITORY_NOTES,
)
from forlorn.rules.mechanics.teams.team import allies
from forlorn.rules.mechanics.territory.control import (
    control,
    explaining,
    featured,
    features,
    flags_of,
    nearest,
    owner,
    raise_flag,
    set_features,
)
from forlorn.rules.mechanics.turns.calendar import roll_off
from forlorn.rules.mechanics.words import listed

module = Module()


def too_small(definition: Definition, map: Map, players: int) -> Iterator[str]:
    start, words = definition.start, definition.words
    needed = players * max(start.territories, start.homes != "none")
    if len(map.territories) < needed:
        yield (
            f"{players} players begin with {needed} {words.territories}, and this map has "
            f"{len(map.territories)}. Choose a larger map, or fewer players."
        )
    if len(definition.teams.sides) > players and definition.teams.kind == "fixed":
        yield f"There are {len(definition.teams.sides)} teams, and each needs a player."


class SetOut(Step, frozen=True, tag="custom.set_out"):
    def run(self, tx: Transaction) -> None:
        definition, players = defined(tx), [player.id for player in tx.players]
        homes = homes_on(definition, tx.map, len(players))
        if all(definition.tiles.keys().isdisjoint(there) for there in featured(tx).values()):
            # The map is not the definition's own.
            for territory, tiles in scattered(definition, tx.map, homes).items():
                set_features(tx, territory, tiles)
        clear_unknown(tx)
        if definition.start.homes == "picked":
            players = roll_off(tx, players, "Roll-off for the choice of homes")
            tx.then(*map(PickHome, players))
        for player in players if definition.start.homes == "spread" else ():
            _settle(tx, player, _teams_home(tx, player) or homes.pop(0))
        tx.then(DealGround(tuple(players)))


def clear_unknown(tx: Transaction) -> None:
    """Another game's map, or an earlier definition, may have features that this one lacks."""
    known = defined(tx).features
    for territory, there in featured(tx).items():
        if any(id not in known for id in there):
            set_features(tx, territory, (id for id in there if id in known))


def _teams_home(view: View, player: str) -> str:
    homes = (home_of(view, ally) for ally in allies(view, player) if defined(view).start.shared)
    return next(filter(None, homes), "")


def _settle(tx: Transaction, player: str, home: str) -> None:
    tx.put(Home(id=player, audience=EVERYONE, territory=home))
    if home in control(tx).empty:
        _deal(tx, player, home, "began at")


def _dealt(view: View, player: str) -> int:
    """A home that a teammate holds counts as the first of their territories too."""
    holder = owner(view, home_of(view, player))
    return len(flags_of(view, player)) + (holder not in ("", player))


def _deal(tx: Transaction, player: str, territory: str, how: str) -> None:
    there, tiles = features(tx, territory), defined(tx).start.tiles
    if added := [id for id in tiles[_dealt(tx, player) :][:1] if id not in there]:
        set_features(tx, territory, (*there, *added))
    raise_flag(tx, player, territory, how)


class PickHome(Question, frozen=True, tag="custom.pick_home"):
    def ask(self, view: View) -> PickTerritory | None:
        homes, empty = [each.territory for each in view.all(Home)], control(view).empty
        apart = [each for each in empty if set(view.map.neighbours(each)).isdisjoint(homes)]
        shared = _teams_home(view, self.actor)
        if not (legal := [shared] if shared else apart or empty):
            return None
        return PickTerritory(
            title="Choose your home",
            text=said(view, "Pick an unheld <territory> that borders nobody's home."),
            legal=legal,
            why_not=explaining(view, lambda _: "It is held, or borders another home."),
            merit=lambda each: min((view.map.distance(each, home) for home in homes), default=0),
            preview=lambda territory: PROSPECTS(view, territory),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _settle(tx, self.actor, answer)


class DealGround(Step, frozen=True, tag="custom.deal_ground"):
    """One at a time, there and back, from the unheld ground nearest each home."""

    players: tuple[str, ...]

    def run(self, tx: Transaction) -> None:
        order, wanted = list(self.players), defined(tx).start.territories
        for _ in range(wanted):
            for player in order:
                if _dealt(tx, player) < wanted and (empty := control(tx).empty):
                    home = home_of(tx, player)
                    near = nearest(tx, home, empty) if home else empty
                    # Plain ground first, and then what rivals are least likely to want.
                    pick = min(near, key=lambda t: (len(features(tx, t)), -_room(tx, player, t)))
                    _deal(tx, player, pick, "began with")
            order.reverse()


def _room(view: View, player: str, territory: str) -> float:
    rivals = (each.territory for each in view.all(Home) if each.id != player)
    return min((round(view.map.distance(territory, home)) for home in rivals), default=0)


@module.on(JOINED)
def _newcomer(tx: Transaction, player: str, _: Answer) -> None:
    if defined(tx).start.homes != "none":
        tx.then(PickHome(player))
    tx.then(DealGround((player,)))


@module.adds(FEATURE_SYMBOLS)
def _symbols(view: View) -> Iterator[tuple[str, Symbol]]:
    known = defined(view).features
    for territory, there in featured(view).items():
        for each in (known[id] for id in there if id in known and known[id].icon):
            yield territory, Symbol(each.name, each.icon)


@module.adds(LINES)
def _lines(view: View) -> Iterator[Line]:
    definition, places = defined(view), view.map.territories
    for border in definition.map.borders:
        edge = definition.edges[border.edge]
        for a, b in pairwise(border.along):
            if a in places and b in view.map.neighbours(a):  # a map may be smaller, or another
                yield Line(edge.name, edge.drawn_as, (a, b))


@module.adds(MARKS)
def _homes(view: View) -> Iterator[tuple[str, Symbol]]:
    homes = dict.fromkeys(home.territory for home in view.all(Home))
    return ((territory, Symbol("Home", "home")) for territory in homes)


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    definition = defined(view)
    for id in standing_on(view, territory):
        each, label = definition.features[id], "Ground" if id in definition.tiles else "Building"
        yield Note(each.name, each.text or each.reminder, label=label, icon=each.icon)
    if names := [view.name(home.id) for home in view.all(Home) if home.territory == territory]:
        yield Note(listed(names), label="Home of", icon="home")
    for id, edge in definition.edges.items():
        beside = view.map.neighbours(territory)
        if across := [other for other in beside if id in edges_between(view, territory, other)]:
            places = listed(map(view.map.called, across))
            yield Note(edge.name, f"Towards {places}. {edge.text}".strip(), label="Edge")


BLOCK = Assembly(modules=(module,), opening=lambda _: (SetOut(),))
