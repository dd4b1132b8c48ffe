"""A turn's story, read from the public view of its two ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.records import PUBLIC, LogLine
from forlorn.campaign.view import View
from forlorn.map.progress import tracked
from forlorn.rules.mechanics.battles.battle import battles_since
from forlorn.rules.mechanics.display.board import Banner, Board
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.reports.overview import board, standings
from forlorn.rules.reports.reveal import handovers, table_since
from forlorn.rules.reports.story.battles import battle_events, unit_events
from forlorn.rules.reports.story.events import Event, Kind, Story
from forlorn.rules.reports.story.race import race_events

_CORRECTION: Final = "Correction: "
_PRIZED: Final = 10  # a feature is a prize if at most one territory in this many has it


def story(campaign: Campaign, turn: int) -> Story:
    """It costs least for a recent turn. For all of them, use `stories`."""
    start, end = map(campaign.view_of_turn, (max(turn - 1, 0), turn))
    return _story(campaign.view(), start, end, corrections(campaign, range(turn, turn + 1)))


def stories(campaign: Campaign) -> Iterator[tuple[View, Story]]:
    """From the set-up to the turn that is under way, each with the view as it ended."""
    now, past, start = campaign.view(), Past(campaign, PUBLIC), None
    mended = corrections(campaign, range(now.turn + 1))
    for turn in tracked(range(now.turn + 1), "Reading each turn…"):
        end = past.at(past.stops_in(turn)[-1]).view()
        yield end, _story(now, start or end, end, [each for each in mended if each.turn == turn])
        start = end


def _story(now: View, start: View, end: View, mended: Sequence[Event]) -> Story:
    turn, before, after, table = end.turn, board(start), board(end), standings(end)
    # Today's names and colours throughout, so that a player can be followed from turn to turn.
    flown = before.banners | after.banners | banners(now)
    moved = tuple(handovers(before if turn else Board(), after))
    fights = list(battle_events(end, before, after))
    fought_for = {event.places[0] for event in fights if event.kind == "taken"}
    prizes = _prizes(end, after)
    ground = _ground(turn, [each for each in moved if each[0] not in fought_for], flown, prizes)
    events = [
        *race_events(end, standings(start), table),
        *(_with_prize(event, prizes) for event in (*fights, *ground)),
        *unit_events(start, end),
        *mended,
    ]
    events += _news(end, events, flown)
    places = table_since(standings(start), table)
    return Story(
        turn=turn,
        events=in_order(events, flown),
        measure=table.columns[0].title,
        table=tuple(replace(each, banner=flown[each.banner.id]) for each in places),
        board=replace(after, banners=flown),
        handovers=moved,
    )


def in_order(events: Iterable[Event], flown: Mapping[str, Banner]) -> tuple[Event, ...]:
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


def corrections(campaign: Campaign, turns: range) -> list[Event]:
    """Those which moved a score, whatever they corrected."""
    lines = campaign.view().filed(LogLine, since=turns.start)
    made_in = sorted({x.turn for x in lines if x.turn in turns and x.text.startswith(_CORRECTION)})
    if not made_in:
        return []
    past = Past(campaign, PUBLIC)
    return [
        event
        for turn in made_in
        for stop in past.stops_in(turn)
        for line in past.stops[stop].lines
        if line.text.startswith(_CORRECTION)
        for event in _moved_by(past, stop, line)
    ]


def _moved_by(past: Past, stop: int, line: LogLine) -> Iterator[Event]:
    before, after = (standings(past.at(each).view()) for each in (stop - 1, stop))
    for place in table_since(before, after):
        if place.gained:
            yield Event(
                kind="correction",
                turn=line.turn,
                weight=30,
                players=(place.banner,),
                amount=place.gained,
                name=after.columns[0].title,
                text=line.text.partition(" Reason: ")[2],
            )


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


def _news(end: View, events: Sequence[Event], flown: Mapping[str, Banner]) -> list[Event]:
    """The log's headlines, but for those that an event tells better."""
    sides = {battle.sides for battle in battles_since(end, end.turn)}
    told = {place for event in events for place in event.places}
    out = {each.id for event in events if event.kind == "out" for each in event.players}

    def is_told(line: LogLine) -> bool:
        place = end.map.called(line.territory)
        about_ground = line.text.endswith(f" {place}.") or f" {place} from " in line.text
        return (
            line.news_for in sides
            or line.text.startswith((_CORRECTION, "The campaign is over"))
            or (line.territory in told and about_ground)
            or (line.player in out and not line.territory)
        )

    def weight(line: LogLine) -> int:
        if not line.player:  # it concerns everyone
            return 23
        if ": " in line.text:  # a row of some table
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
        for line in end.filed(LogLine, since=end.turn)
        if line.headline and not is_told(line)
    ]
