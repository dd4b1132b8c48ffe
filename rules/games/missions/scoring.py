"""A win is worth one campaign victory point, and nothing else is."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, STAKES
from forlorn.rules.mechanics.display.hooks import SCORES
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns.hooks import MERITS

CVP: Final = "cvp"

module = Module()


class Season(Record, frozen=True, kw_only=True, tag="league_season"):
    """A player's games so far. Its id is the player."""

    opponents: tuple[str, ...] = ()  # oldest first, leaving out games that were void
    drawn: int = 0
    byes: tuple[int, ...] = ()  # by turn


def season(view: View, player: str) -> Season:
    return view.find(Season, player) or Season(id=player, audience=EVERYONE)


@module.on(BATTLE_DECIDED)
def _score(tx: Transaction, battle: Battle) -> None:
    if not (battle.played or battle.winner):
        return
    for player in battle.sides:
        past = season(tx, player)
        opponents = (*past.opponents, battle.opponent(player))
        tx.update(past, opponents=opponents, drawn=past.drawn + (not battle.winner))
    if battle.winner:
        how = f"in {battle.label}" if battle.played else "by forfeit"
        tx.award(battle.winner, CVP, 1, "battle", f"Beat {tx.name(battle.loser)} {how}")


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if winner:
        yield Stake(winner, "score", "1 CVP")


@module.adds(MERITS)
def _merits(view: View, player: str) -> Iterator[int]:
    yield view.total(player, CVP)


@module.adds(SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    yield Column("CVP", CVP), view.total(player, CVP)
    yield Column("Games"), len(season(view, player).opponents)
    yield Column("Draws"), season(view, player).drawn
