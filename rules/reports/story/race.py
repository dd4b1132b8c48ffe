"""What the table adds to a turn's story: the lead, the end, and who is out."""

from collections.abc import Iterator
from itertools import takewhile

from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.sheets import Standing, Standings
from forlorn.rules.reports.story.events import Event, Kind
from forlorn.rules.reports.tallies import Tally


def gone(table: Standings) -> frozenset[str]:
    return frozenset(row.banner.id for row in table.rows if row.remark in ("Left", "Out"))


def leaders(table: Standings) -> list[Banner]:
    return [line.banner for line in _contenders(table) if line.rank == 1]


def race_events(end: View, before: Standings, after: Standings) -> Iterator[Event]:
    newly = gone(after) - gone(before)
    for row in after.rows:
        if row.banner.id in newly:
            yield Event(kind="out", turn=end.turn, weight=70, players=(row.banner,))
    lines = _contenders(after)
    top = tuple(leaders(after))
    if end.clock.finished:
        winners = {*end.clock.winners}
        winners |= {team.banner.id for team in after.teams if winners & {*team.players}}
        top = tuple(line.banner for line in lines if line.banner.id in winners)
    rest = [line for line in lines if line.banner not in top]
    if not (top and end.turn and (rest or end.clock.finished)):
        return
    score = next(line.values[0] for line in lines if line.banner == top[0])
    margin = max(0, score - rest[0].values[0]) if rest else 0
    chasing = tuple(line.banner for line in rest if line.rank == rest[0].rank)
    led = leaders(before)
    former = led[0] if len(led) == 1 and end.turn > 1 else None

    def event(kind: Kind, weight: int, rivals: tuple[Banner, ...], run: int = 0) -> Event:
        return Event(
            kind=kind,
            turn=end.turn,
            weight=weight,
            players=top,
            rivals=rivals,
            amount=margin,
            run=run,
        )

    if end.clock.finished:
        yield event("victory", 100, chasing)
    elif top[1:]:
        yield event("level", 24, ())
    elif former is None:
        yield event("lead", 32, ())
    elif former.id == top[0].id:
        yield event("ahead", 25, chasing, 1 + _reign(end, former, lines))
    else:
        run = _reign(end, former, lines)
        yield event("lead", min(80, 60 + 3 * run), (former,), run)


def _contenders(table: Standings) -> list[Standing]:
    return [line for line in table.lines if line.kind != "member"]


def _reign(end: View, leader: Banner, lines: list[Standing]) -> int:
    """For how many turns before this one they had ended on top."""

    def led(tally: Tally) -> bool:
        others = (tally.scores.get(x.banner.id, 0) for x in lines if x.banner.id != leader.id)
        return tally.turn > 0 and tally.scores.get(leader.id, 0) > max(others)

    # The last of them is known, even if it took a tie-break.
    earlier = [tally for tally in end.filed(Tally) if tally.turn < end.turn - 1]
    return 1 + sum(1 for _ in takewhile(led, reversed(earlier)))
