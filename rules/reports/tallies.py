"""How the race went: each player's leading score, turn by turn, and the campaign's last page."""

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE, Fact
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.sheets import Ending, Progress
from forlorn.rules.mechanics.teams.standings import team_standings
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.turns.hooks import TURN_BEGAN
from forlorn.rules.reports.overview import standings

module = Module()


class Tally(Fact, frozen=True, kw_only=True, tag="tally"):
    """The standings' first column as a turn ended. Not every rule set's has a ledger."""

    turn: int
    scores: dict[str, int]


@module.on(TURN_BEGAN)
def _tally(tx: Transaction) -> None:
    view = tx.public()
    scores = {player.id: hooks.SCORES(view, player.id)[0][1] for player in view.players}
    scores |= {team.banner.id: team.values[0] for team in team_standings(view)}
    tx.file(Tally(audience=EVERYONE, turn=tx.turn - 1, scores=scores))


def progress(view: View) -> Progress:
    """From the set-up to the present turn, the leader first."""
    table = standings(view)
    past = {tally.turn: tally.scores for tally in view.filed(Tally)}
    lines = (
        (
            row.banner,
            (
                *(past.get(turn, {}).get(row.banner.id, 0) for turn in range(view.turn)),
                row.values[0],
            ),
        )
        for row in [line for line in table.lines if line.kind == "team"] or table.rows
    )
    return Progress(table.columns[0].title, tuple(lines), view.rules.turn_word)


def ending(view: View) -> Ending | None:
    if not view.clock.finished:
        return None
    view = view.public()
    sections = tuple(hooks.EPILOGUE(view))
    return Ending(heading(view), view.clock.winners, standings(view), progress(view), sections)
