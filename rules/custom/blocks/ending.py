"""The end: the score, the standings, winning outright, and titles."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Player
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, for_now
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.schema.counts import Balance, Figure, Territories
from forlorn.rules.custom.schema.effects import Eliminate, Win
from forlorn.rules.custom.sentences.amounts import bases, being_read, figure, holds, worth
from forlorn.rules.custom.sentences.counting import Recent
from forlorn.rules.custom.sentences.effects import does, fire
from forlorn.rules.custom.sentences.scene import Graded, Scene, defined, said, whom
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.corrections.hooks import LEFT
from forlorn.rules.mechanics.display.hooks import CURRENCY_NAMES, EPILOGUE, SCORES, STATUS
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.teams.hooks import TEAM_MERITS
from forlorn.rules.mechanics.teams.team import Team, allies
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.turns.hooks import CAMPAIGN_ENDED, DECIDED, MERITS
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.desk.leaving import NEUTRAL, forfeit

module = Module()


class Triumph(Record, frozen=True, kw_only=True, tag="custom.triumph"):
    """Its id is a player who has won outright."""


@bases("score")
def _bare_score(view: View, scene: Scene) -> int:
    return _unmodified(view, scene.you, being_read())


@for_now  # each side of a battle compares the same scores
def _unmodified(view: View, player: str, _being_read: frozenset[str]) -> int:
    """Those figures count as 0 in it, so it is remembered under them too."""
    return worth(view, defined(view).end.score, Scene(player))


@for_now  # a team's standing asks for each of its players' scores once for each of them
def score(view: View, player: str) -> int:
    return figure(view, "score", Scene(player))


def _side(view: View, player: str) -> list[str]:
    return [player, *allies(view, player)]


def _triumph(tx: Transaction, player: str, why: str) -> None:
    if not tx.find(Triumph, player):
        tx.put(Triumph(id=player, audience=EVERYONE))
        tx.log(EVERYONE, f"{tx.name(player)} {why}.", player=player, headline=True)


class Judge(Step, frozen=True, tag="custom.judge"):
    """As a turn ends."""

    def run(self, tx: Transaction) -> None:
        end, players = defined(tx).end, remaining(tx)
        fought, grades = tuple(battles(tx)), tuple(tx.all(Graded))
        tx.put(Recent(id="", audience=EVERYONE, battles=fought, grades=grades))
        for player in players:
            scene, side = Scene(player), _side(tx, player)
            if end.sudden and holds(tx, end.sudden, scene):
                _triumph(tx, player, "has done what it takes to win")
            elif end.target is not None and (
                sum(score(tx, each) for each in side) >= worth(tx, end.target, scene)
            ):
                _triumph(tx, player, said(tx, "has reached the winning <score>"))
        if any(DECIDED(tx)) or tx.turn >= (last_turn(tx) or tx.turn + 1):
            for player in players:
                fire(tx, "campaign_ends", Scene(player))


@does(Win)
def _win(tx: Transaction, effect: Win, scene: Scene, name: str) -> None:
    for player in whom(tx, effect.who, scene):
        _triumph(tx, player, f"has won outright: {name}")


@does(Eliminate)
def _eliminate(tx: Transaction, effect: Eliminate, scene: Scene, name: str) -> None:
    for player in whom(tx, effect.who, scene):
        if player in (left := remaining(tx)) and left[1:]:
            tx.update(tx.get(Player, player), gone=NEUTRAL)
            tx.upset()
            text = f"{name}: {tx.name(player)} is out of the campaign."
            tx.log(EVERYONE, text, player=player, headline=True)
            forfeit(tx)
            LEFT(tx, player)


@module.adds(DECIDED)
def _decided(view: View) -> Iterator[bool]:
    left = remaining(view)
    yield bool(view.all(Triumph)) or len(_side(view, left[0])) == len(left)


def _own_merits(view: View, player: str) -> list[int]:
    ties = (worth(view, tie, Scene(player)) for tie in defined(view).end.ties)
    return [view.find(Triumph, player) is not None, score(view, player), *ties]


@module.adds(MERITS)
def _merits(view: View, player: str) -> list[int]:
    """A team's, so that its players share a place."""
    triumphs, *rest = zip(*(_own_merits(view, p) for p in _side(view, player)), strict=True)
    return [any(triumphs), *map(sum, rest)]


@module.adds(SCORES)
def _columns(view: View, player: str) -> Iterator[tuple[Column, int]]:
    """The score comes first, under the name of whatever it plainly is."""
    definition, scene = defined(view), Scene(player)
    columns: dict[object, tuple[Column, int]] = {
        Territories(): (Column(said(view, "<Territories>")), len(flags_of(view, player)))
    }
    for id, money in definition.currencies.items():
        columns[Balance(currency=id)] = Column(money.name, id), view.total(player, id)
    for id, own in definition.figures.items():
        if own.shown:
            columns[Figure(figure=id)] = Column(own.name), figure(view, id, scene)
    modified = any(each.to == "score" for each in definition.modifiers)
    plain = None if modified else columns.pop(definition.end.score, None)
    yield plain or (Column(said(view, "<Score>")), score(view, player))
    yield from columns.values()


@module.adds(STATUS)
def _status(view: View) -> Iterator[tuple[str, object]]:
    rows = ((player.name, SCORES(view, player.id)) for player in view.players)
    yield "standings", {name: {column.title: n for column, n in row} for name, row in rows}


@module.adds(TEAM_MERITS)
def _team_columns(view: View, team: Team) -> Iterator[int]:
    rows = ([value for _, value in SCORES(view, player)] for player in team.players)
    return map(sum, zip(*rows, strict=True))


@module.adds(CURRENCY_NAMES)
def _currencies(view: View) -> Iterator[tuple[str, str, str]]:
    return ((id, money.name, money.name) for id, money in defined(view).currencies.items())


def _titles(view: View) -> Iterator[Note]:
    for title in defined(view).end.titles:
        amounts = {player: worth(view, title.most, Scene(player)) for player in remaining(view)}
        best = max(amounts.values())
        names = listed(view.name(player) for player in amounts if amounts[player] == best)
        yield Note(title.name, names, aside=f"{best:,}", icon="medal")


@module.on(CAMPAIGN_ENDED)
def _award_titles(tx: Transaction) -> None:
    for title in _titles(tx):
        tx.log(EVERYONE, f"{title.title}: {title.text}, with {title.aside}.", headline=True)


@module.adds(EPILOGUE)
def _epilogue(view: View) -> Iterator[Section]:
    yield Section("Titles", tuple(_titles(view)))


BLOCK = Assembly(modules=(module,))
