"""The campaign at a glance: heading, map, standings, ledgers and the inspector."""

from collections.abc import Iterable, Iterator
from typing import Final

from forlorn.campaign.notes import Note
from forlorn.campaign.records import LedgerLine
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, summary, unsettled
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Board, Clash, Symbol
from forlorn.rules.mechanics.display.naming import banners, turn_name
from forlorn.rules.mechanics.display.sheets import Ledger, Standing, Standings, TerritoryCard
from forlorn.rules.mechanics.movement.display import supply_lines
from forlorn.rules.mechanics.teams.standings import team_standings
from forlorn.rules.mechanics.territory.control import Flag, owners
from forlorn.rules.mechanics.turns.attendance import has_left, is_absent
from forlorn.rules.mechanics.turns.calendar import ranking
from forlorn.rules.mechanics.words import signed

CURRENCIES: Final = {
    "vp": "Victory points",
    "rp": "Resource points",
    "cp": "Control points",
    "cvp": "Campaign points",
}


def board(view: View, *, supply: bool = False, yields: bool = False) -> Board:
    """Supply lines and yields take longer than all the rest, so they come only if wanted."""
    teams = team_standings(view)
    return Board(
        banners=banners(view) | {team.banner.id: team.banner for team in teams},
        owners=_holders(view),
        features=_by_territory(hooks.FEATURE_SYMBOLS(view)),
        marks=_by_territory(hooks.MARKS(view)),
        counters=tuple(hooks.COUNTERS(view)),
        clashes=tuple(
            Clash(battle.number, battle.territory, battle.sides, battle.origin, bool(battle.result))
            for battle in unsettled(view)
            if battle.territory
        ),
        supply_lines=tuple(supply_lines(view)) if supply else (),
        lines=tuple(hooks.LINES(view)),
        terrain=dict(hooks.TERRAIN(view)),
        yields=dict(hooks.YIELDS(view)) if yields else {},
        teams={player: team.banner.id for team in teams for player in team.players},
        points={
            territory: {team.banner.id: team.points[territory] for team in teams}
            for territory in (teams[0].points if teams else ())
        },
    )


def _holders(view: View) -> dict[str, str]:
    led = {territory: team.banner.id for team in team_standings(view) for territory in team.holds}
    return {**owners(view), **led}


def _by_territory(symbols: Iterable[tuple[str, Symbol]]) -> dict[str, tuple[Symbol, ...]]:
    grouped: dict[str, tuple[Symbol, ...]] = {}
    for territory, symbol in symbols:
        grouped[territory] = (*grouped.get(territory, ()), symbol)
    return grouped


def standings(view: View) -> Standings:
    flown = banners(view)
    scores = {player: dict(hooks.SCORES(view, player)) for player in flown}
    rows = (
        Standing(place, flown[p], tuple(scores[p].values()), _remark(view, p))
        for p, place in ranking(view).items()
    )
    return Standings(tuple(next(iter(scores.values()))), tuple(rows), tuple(team_standings(view)))


def _remark(view: View, player: str) -> str:
    if has_left(view, player):
        return "Left"
    return next(iter(hooks.REMARKS(view, player)), "Absent" if is_absent(view, player) else "")


def ledger(view: View, player: str, currency: str, since: int = 0) -> Ledger:
    lines = [
        line
        for line in view.filed(LedgerLine, since=since)
        if (line.player, line.currency) == (player, currency)
    ]
    total = view.total(player, currency)
    named = {id: (title, unit) for id, title, unit in hooks.CURRENCY_NAMES(view)}
    unit = currency.upper()
    title, unit = named.get(currency, (CURRENCIES.get(currency, unit), unit))
    return Ledger(
        title=title,
        unit=unit,
        period=f"Since {view.rules.turn_word} {since}" if since else "Whole campaign",
        brought_forward=total - sum(line.amount for line in lines),
        lines=tuple(
            Note(
                line.reason,
                label=turn_name(line.turn, view.rules.turn_word),
                aside=signed(line.amount),
            )
            for line in lines
        ),
        total=total,
    )


def whereabouts(view: View, territory: str) -> str:
    place = view.map.territories[territory]
    return ", ".join(filter(None, (view.map.bodies[place.body].name, place.region)))


def battle_note(view: View, battle: Battle) -> Note:
    return Note(
        f"Battle {battle.number}: {battle.title}",
        f"{summary(view, battle, people=True)}.",
        label="Battle",
        icon="sword-cross",
        territory=battle.territory,
        tone="battle",
    )


def territory_card(view: View, id: str) -> TerritoryCard:
    notes = tuple(_territory_notes(view, id))
    return TerritoryCard(
        id=id,
        title=view.map.labelled(id),
        subtitle=whereabouts(view, id),
        owner=_holders(view).get(id, ""),
        icon=next((note.icon for note in notes if note.label == "Feature"), ""),
        notes=notes,
    )


def _territory_notes(view: View, territory: str) -> Iterator[Note]:
    if flag := view.find(Flag, territory):
        since = f"Held since {turn_name(flag.since, view.rules.turn_word).lower()}"
        yield Note(view.name(flag.owner), since, label="Owner", player=flag.owner)
    elif not team_standings(view):
        yield Note("Unclaimed", label="Owner", icon="flag-outline")
    yield from (battle_note(view, b) for b in unsettled(view) if b.territory == territory)
    # What is true of the whole planet is the least news.
    yield from sorted(hooks.TERRITORY_NOTES(view, territory), key=lambda n: n.label == "Planet")
