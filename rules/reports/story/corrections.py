"""The organiser's corrections that moved a score, whatever they corrected."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.past import Past
from forlorn.campaign.records import PUBLIC, LogLine
from forlorn.map.progress import tracked
from forlorn.rules.mechanics.display.sheets import Standing, Standings
from forlorn.rules.reports.overview import standings
from forlorn.rules.reports.reveal import table_since
from forlorn.rules.reports.story.events import Event

CORRECTION: Final = "Correction: "  # how its line of the log begins


def corrections(campaign: Campaign, since: int = 0) -> list[Event]:
    turns = [  # where to look. What is told is then read from the public's own past
        turn
        for turn in tracked(range(since, campaign.view().turn + 1))
        if any(x.text.startswith(CORRECTION) for x in campaign.journal.filed(LogLine, turn, turn))
    ]
    if not turns:
        return []
    past = Past(campaign, PUBLIC)
    return [
        event
        for turn in turns
        for stop in past.stops_in(turn)
        for line in past.stops[stop].lines
        if line.text.startswith(CORRECTION)
        for event in _moved_by(past, stop, line)
    ]


def _moved_by(past: Past, stop: int, line: LogLine) -> Iterator[Event]:
    before, after = (standings(past.at(each).view()) for each in (stop - 1, stop))
    column, teams = after.columns[0], {team.banner.id for team in after.teams}
    for place in table_since(before, after):
        # A score is either a team's, which its players share, or a player's, which their team sums.
        if place.gained and (place.banner.id in teams) == column.of_team:
            yield Event(
                kind="correction",
                turn=line.turn,
                weight=30,
                players=(place.banner,),
                amount=place.gained,
                name=column.title,
                text=line.text.partition(" Reason: ")[2],
            )


def corrected(table: Standings, later: Sequence[Event]) -> Standings:
    """An earlier table, with these corrections. Those who end up level keep their order."""
    if not later:
        return table
    moves = Counter[str]()
    for event in later:
        moves[event.players[0].id] += event.amount
    for team in table.teams:
        if table.columns[0].of_team:
            moves.update(dict.fromkeys(team.players, moves[team.banner.id]))
        else:
            moves[team.banner.id] = sum(moves[player] for player in team.players)

    def moved(id: str, values: tuple[int, ...]) -> tuple[int, ...]:
        return values[0] + moves[id], *values[1:]

    def merit(row: Standing) -> tuple[int, ...]:
        return row.remark == "Left", -row.values[0], row.rank

    rows = sorted((replace(r, values=moved(r.banner.id, r.values)) for r in table.rows), key=merit)
    merits = list(map(merit, rows))
    return replace(
        table,
        rows=tuple(replace(row, rank=1 + merits.index(merit(row))) for row in rows),
        teams=tuple(replace(t, values=moved(t.banner.id, t.values)) for t in table.teams),
    )
