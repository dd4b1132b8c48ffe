"""What happened between two points, as the whole club may watch it, and the week in sum."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since, summary
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.display.sheets import Standings
from forlorn.rules.mechanics.words import signed
from forlorn.rules.reports.overview import board, standings

Kind = Literal["result", "move", "clash", "flag", "score"]


class Scene(Struct, frozen=True):
    """What everyone can see at one point. Unlike a view, it stays as it was taken."""

    turn: int
    board: Board
    standings: Standings
    pending: frozenset[str]  # the battles that are not settled


class Beat(Struct, frozen=True):
    kind: Kind
    caption: str
    players: tuple[str, ...]  # first whoever moved, won or took the ground
    places: tuple[str, ...]  # of a move, its start and its end
    board: Board  # once it has happened


class Reveal(Struct, frozen=True):
    before: Scene
    after: Scene
    beats: tuple[Beat, ...]

    @property
    def is_a_spectacle(self) -> bool:
        """Whether several things happened. One order can move a force and start its battle."""
        counts = Counter(beat.kind for beat in self.beats if beat.kind != "score")
        return counts.total() > 2 or max(counts.values(), default=0) > 1


class Place(Struct, frozen=True):
    """A line of the table, and how the week changed it."""

    rank: int
    banner: Banner
    score: int
    gained: int
    climbed: int  # places


class WeekInSum(Struct, frozen=True):
    title: str
    battles: Section
    ground: Section
    unit: str
    table: tuple[Place, ...]
    headline: str = ""  # and the first paragraph, of the bulletin
    opening: str = ""


def scene(view: View) -> Scene:
    view = view.public()
    pending = (battle.id for battle in view.all(Battle) if battle.stage != "settled")
    return Scene(view.turn, board(view), standings(view), frozenset(pending))


def is_under_way(before: Scene, view: View) -> bool:
    """Whether results began to apply after that scene, and a question has held up the rest."""
    stages = {battle.id: battle.stage for battle in view.public().all(Battle)}
    return "final" in stages.values() and "settled" in map(stages.get, before.pending)


def reveal(before: Scene, view: View) -> Reveal:
    """From an earlier scene to what the public part of this view shows."""
    view, after = view.public(), scene(view)
    shown, beats = replace(before.board, banners=before.board.banners | after.board.banners), []
    for tell in (_results, _moves, _clashes, _flags):
        for beat in tell(view, before, after, shown):
            beats.append(beat)
            shown = beat.board
    gains = [place for place in table_since(before.standings, after.standings) if place.gained]
    if gains:
        caption = ", ".join(f"{each.banner.name} {signed(each.gained)}" for each in gains)
        players = tuple(each.banner.id for each in gains)
        beats.append(Beat("score", caption, players, (), after.board))
    return Reveal(before, after, tuple(beats))


def week_in_sum(earlier: View, ended: View) -> WeekInSum:
    """The views are of the ends of two turns."""
    before, after, view = scene(earlier), scene(ended), ended.public()
    fought = (
        Note(summary(view, battle), battle.title, player=battle.winner, icon=_icon(battle))
        for battle in battles_since(view, view.turn)
    )
    names = {id: each.name for id, each in (before.board.banners | after.board.banners).items()}
    takings: dict[str, list[str]] = {}
    for territory, former, owner in handovers(before.board, after.board):
        loser = f" from {names[former]}" if former else ""
        takings.setdefault(owner, []).append(view.map.called(territory) + loser)
    ground = (
        Note(names.get(owner, "Given up"), ", ".join(won), player=owner)
        for owner, won in takings.items()
    )
    return WeekInSum(
        f"{turn_name(view.turn, view.rules.turn_word)} is over",
        Section("The battles", tuple(fought), "Nobody fought."),
        Section("Ground taken", tuple(ground), "Nothing changed hands." if view.rules.map else ""),
        next((column.title for column in after.standings.columns), ""),
        tuple(table_since(before.standings, after.standings)),
    )


def _results(view: View, before: Scene, after: Scene, shown: Board) -> Iterator[Beat]:
    settled = before.pending - after.pending
    for battle in battles_since(view, before.turn) if settled else ():
        if battle.id in settled and battle.result:
            left = tuple(clash for clash in shown.clashes if clash.number != battle.number)
            shown = replace(shown, clashes=left)
            sides = (battle.winner, *battle.rivals(battle.winner))
            players, places = (tuple(filter(None, ids)) for ids in (sides, [battle.territory]))
            yield Beat("result", f"{battle.title}: {summary(view, battle)}", players, places, shown)


def _moves(view: View, before: Scene, after: Scene, shown: Board) -> Iterator[Beat]:
    stood = {counter.id: counter.territory for counter in before.board.counters}
    for counter in after.board.counters:
        start, end = stood.get(counter.id, counter.territory), counter.territory
        if start != end:
            moved = tuple(counter if each.id == counter.id else each for each in shown.counters)
            shown = replace(shown, counters=moved)
            whose = f"{view.name(counter.owner)}: " if counter.owner else ""
            way = f"from {view.map.called(start)} to {view.map.called(end)}"
            caption = f"{whose}{counter.symbol.label} moves {way}"
            yield Beat("move", caption, (counter.owner,), (start, end), shown)


def _clashes(view: View, before: Scene, after: Scene, shown: Board) -> Iterator[Beat]:
    known = {(clash.territory, clash.players) for clash in shown.clashes}
    for clash in after.board.clashes:
        if (clash.territory, clash.players) not in known:
            shown = replace(shown, clashes=(*shown.clashes, clash))
            sides = " against ".join(map(view.name, clash.players))
            caption = f"Battle {clash.number} at {view.map.called(clash.territory)}: {sides}"
            yield Beat("clash", caption, clash.players, (clash.territory,), shown)


def _flags(view: View, before: Scene, after: Scene, shown: Board) -> Iterator[Beat]:
    for territory, former, owner in handovers(before.board, after.board):
        owners = {place: who for place, who in (shown.owners | {territory: owner}).items() if who}
        shown, place = replace(shown, owners=owners), view.map.called(territory)
        taker, loser = (shown.banners[who].name if who else "" for who in (owner, former))
        if taker:
            caption = f"{taker} takes {place} from {loser}" if loser else f"{taker} claims {place}"
        else:
            caption = f"{loser} loses {place}"
        yield Beat("flag", caption, tuple(filter(None, (owner, former))), (territory,), shown)


def handovers(before: Board, after: Board) -> Iterator[tuple[str, str, str]]:
    """Each territory that changed hands, with its former owner and its new one."""
    for territory in before.owners | after.owners:
        former, owner = before.owners.get(territory, ""), after.owners.get(territory, "")
        if former != owner:
            yield territory, former, owner


def table_since(before: Standings, after: Standings) -> Iterator[Place]:
    were = {line.banner.id: line for line in before.lines}
    was_ranked = len({line.rank for line in before.lines}) > 1
    for line in after.lines if after.columns else ():
        was, score = were.get(line.banner.id, line), line.values[0]
        climbed = was.rank - line.rank if was_ranked else 0  # from level, nobody has fallen
        yield Place(line.rank, line.banner, score, score - was.values[0], climbed)


def _icon(battle: Battle) -> str:
    return "" if battle.winner else "equal" if battle.result else "timer-sand"
