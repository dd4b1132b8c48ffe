"""A turn's story, read from the public view of its two ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.records import PUBLIC, LogLine
from forlorn.campaign.view import View
from forlorn.map.progress import report, tracked
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.reports.overview import board, standings
from forlorn.rules.reports.reveal import handovers, table_since
from forlorn.rules.reports.story.battles import battle_events, unit_events
from forlorn.rules.reports.story.corrections import CORRECTION, corrected, corrections
from forlorn.rules.reports.story.events import Event, Kind, Story
from forlorn.rules.reports.story.race import gone, leaders, race_events
from forlorn.rules.reports.tallies import progress

# Signs of the row of a table, of income, and of what a rule has in store.
_SMALL_PRINT: Final = (": ", " gave ", " will ", " until ")
_PRIZED: Final = 10  # a feature is a prize if at most one territory in this many has it


def ends_of(campaign: Campaign, turn: int) -> tuple[View, View]:
    return campaign.view_of_turn(max(turn - 1, 0)), campaign.view_of_turn(turn)


def story(campaign: Campaign, turn: int, ends: tuple[View, View] | None = None) -> Story:
    """With any correction made since, which is when a turn's mistakes come to light."""
    start, end = ends or ends_of(campaign, turn)
    return _story(campaign.view(), start, end, corrections(campaign, since=turn))


def stories(campaign: Campaign, turns: Sequence[int] = ()) -> Iterator[tuple[View, Story]]:
    """Of those turns, or of all from the set-up on, each with the view as it ended."""
    now, past, mended = campaign.view(), Past(campaign, PUBLIC), corrections(campaign)

    @lru_cache(maxsize=2)
    def end_of(turn: int) -> View:
        return past.at(past.stops_in(turn)[-1]).view()

    for turn in tracked(turns or range(now.turn + 1), "Reading each turn…"):
        start, end = end_of(max(turn - 1, 0)), end_of(turn)
        yield end, _story(now, start, end, [each for each in mended if each.turn == turn])


def _story(now: View, start: View, end: View, mended: Sequence[Event]) -> Story:
    report()
    turn, before, after = end.turn, board(start), board(end)
    table = corrected(standings(end), [each for each in mended if each.turn > turn])
    # Today's names and colours throughout, so that a player can be followed from turn to turn.
    flown = before.banners | after.banners | banners(now)
    moved = tuple(handovers(before if turn else Board(), after))
    fights = list(battle_events(end, before, after, leaders(standings(start))))
    fought_for = {event.places[0] for event in fights if event.kind == "taken"}
    lines = end.filed(LogLine, since=turn)
    # Ground that the organiser put right was no conquest.
    explained = fought_for | {x.territory for x in lines if x.text.startswith(CORRECTION)}
    prizes = _prizes(end, after)
    ground = _ground(turn, [each for each in moved if each[0] not in explained], flown, prizes)
    events = [
        *race_events(end, standings(start), table),
        *(_with_prize(event, prizes) for event in (*fights, *ground)),
        *unit_events(start, end),
        *mended,
    ]
    events += _news(end, lines, events, flown)
    places, race = list(table_since(standings(start), table)), progress(end)
    scores = {each.banner.id: each.score for each in places}
    runs = tuple((flown[each.id], (*line[:-1], scores[each.id])) for each, line in race.lines)
    return Story(
        turn=turn,
        events=_in_order(events, flown),
        measure=table.columns[0].title,
        of_team=table.columns[0].of_team,
        table=tuple(
            # Nobody has earned a place to rise or fall from until the first turn is over.
            replace(each, banner=flown[each.banner.id], climbed=each.climbed * (turn > 1))
            for each in places
        ),
        race=replace(race, lines=runs),
        gone=gone(table),
        board=replace(after, banners=flown),
        handovers=moved,
    )


def _in_order(events: Iterable[Event], flown: Mapping[str, Banner]) -> tuple[Event, ...]:
    """The weightiest first, each with its variant and today's banners."""
    seen, ordered = Counter[str](), []
    for event in sorted(events, key=lambda event: -event.weight):
        players, rivals = (
            tuple(flown.get(each.id, each) for each in side)
            for side in (event.players, event.rivals)
        )
        variant = event.turn + seen[event.kind]
        ordered.append(replace(event, players=players, rivals=rivals, variant=variant))
        seen[event.kind] += 1
    return tuple(ordered)


def _prizes(view: View, board: Board) -> dict[str, tuple[int, str]]:
    """For each territory that has a rare feature: what that adds to an event, and its name."""
    many = Counter(symbol.label for there in board.features.values() for symbol in there)
    most = max(1, len(view.map.territories) // _PRIZED)
    rarest = {
        territory: min((many[symbol.label], symbol.label) for symbol in there)
        for territory, there in board.features.items()
    }
    return {place: (6 + 18 // n, name) for place, (n, name) in rarest.items() if n <= most}


def _with_prize(event: Event, prizes: Mapping[str, tuple[int, str]]) -> Event:
    if not event.places or event.places[0] not in prizes or event.kind in ("won", "drawn"):
        return event
    worth, name = prizes[event.places[0]]
    return replace(event, prize=name, weight=event.weight + worth // (1 if event.battle else 2))


def _ground(
    turn: int,
    moved: Sequence[tuple[str, str, str]],
    flown: Mapping[str, Banner],
    prizes: Mapping[str, tuple[int, str]],
) -> Iterator[Event]:
    """What changed hands without a battle, as one event for each gainer and loser."""
    groups: dict[tuple[str, str], list[str]] = {}
    for territory, former, owner in moved:
        groups.setdefault((owner, former), []).append(territory)
    for (owner, former), places in groups.items():
        kind: Kind = "lost" if not owner else "taken" if former else "claimed"
        yield Event(
            kind=kind,
            turn=turn,
            weight=(26 if kind == "taken" else 10) + 2 * min(len(places), 6),
            players=(flown[owner or former],),
            rivals=(flown[former],) if kind == "taken" else (),
            places=tuple(sorted(places, key=lambda place: -prizes.get(place, (0,))[0])),
        )


def _news(
    end: View, lines: Sequence[LogLine], events: Sequence[Event], flown: Mapping[str, Banner]
) -> list[Event]:
    """The log's headlines, but for those that an event tells better."""
    sides = {battle.sides for battle in battles_since(end, end.turn)}
    told = {place for event in events for place in event.places}
    out = {each.id for event in events if event.kind == "out" for each in event.players}

    def is_told(line: LogLine) -> bool:
        place = end.map.called(line.territory)
        is_flag = line.text.endswith(f" {place}.") or f" {place} from " in line.text
        return (
            line.news_for in sides
            or line.text.startswith((CORRECTION, "The campaign is over"))
            or (line.territory in told and (is_flag or not line.player))
            or (line.player in out and not line.territory)
        )

    def weight(line: LogLine) -> int:
        if not (line.player or line.territory):  # it concerns everyone
            return 23
        if any(sign in line.text for sign in _SMALL_PRINT):
            return 6
        return 18 if line.territory in told else 9

    return [
        Event(
            kind="news",
            turn=end.turn,
            weight=weight(line),
            players=(flown[line.player],) if line.player in flown else (),
            places=(line.territory,) if line.territory else (),
            text=line.text,
        )
        for line in lines
        if line.headline and not is_told(line)
    ]
