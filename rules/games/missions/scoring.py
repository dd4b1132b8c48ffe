"""The league's points are campaign victory points."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, STAKES
from forlorn.rules.mechanics.league.standings import score_game, worth

CVP: Final = "cvp"

module = Module()


@module.on(BATTLE_DECIDED)
def _score(tx: Transaction, battle: Battle) -> None:
    score_game(tx, battle, battle.label)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    for player in sorted(battle.sides, key=lambda side: side != winner):
        if points := worth(view, "win" if player == winner else "loss" if winner else "draw"):
            yield Stake(player, "score", f"{points} CVP")
