"""Each round pairs everyone who is free to play."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Form
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.missions.choice import LEAGUE_GAME, SetMission
from forlorn.rules.games.missions.progression import army, cost_of
from forlorn.rules.mechanics.battles.battle import unsettled
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.league import pairing
from forlorn.rules.mechanics.league.limit import excess
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import listed

KIND: Final = "league"
AUTOMATIC: Final = "automatic"
_TWO: Final = range(2, 3)

PAIRING = replace(
    pairing.PAIRING,
    choices={**pairing.PAIRING.choices, AUTOMATIC: "Round robin, fixed without asking"},
)

module = Module(options=[PAIRING])


def _free(view: View) -> list[str]:
    busy = {side for battle in unsettled(view) if not battle.result for side in battle.sides}
    return [player for player in present(view) if player not in busy]


class PairPlayers(Step, frozen=True, tag="missions.pair"):
    def run(self, tx: Transaction) -> None:
        free = _free(tx)
        for player in present(tx):
            if player not in free:
                text = f"{tx.name(player)} was not paired: they have a game carried over."
                tx.log(EVERYONE, text, player=player)
        if free[2:] and PAIRING(tx) != AUTOMATIC:
            tx.then(FixPairings(ORGANISER))
        else:
            _fix(tx, pairing.proposed(tx, free, _TWO))


class FixPairings(Question, frozen=True, tag="missions.fix_pairings"):
    def ask(self, view: View) -> Form | None:
        if not (players := _free(view))[1:]:
            return None
        tables = pairing.seating_field(view, players, _TWO)

        def preview(answer: Answer) -> Iterator[Note]:
            yield from pairing.foresee(view, players, answer[tables.key])
            yield from _too_dear(view, players)

        return Form(
            title="Who plays whom?",
            text=f"{PAIRING.choices[str(PAIRING(view))]}. Missions follow once these are fixed.",
            topic="Pairings",
            fields=[tables],
            blind={tables.key: tables.example()},
            confirm="Fix the pairings",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _fix(tx, [pair for pair in answer[pairing.TABLES].values() if pair])


def _too_dear(view: View, players: Sequence[str]) -> Iterator[Note]:
    costs = {p: sum(cost_of(view, each) for each in army(view, p).values()) for p in players}
    over = {player: excess(view, cost, view.turn) for player, cost in costs.items()}
    if names := [f"{view.name(player)} by {points:,}" for player, points in over.items() if points]:
        text = f"{listed(names)}. Their sheets will say so."
        yield Note("Over the points limit", text, icon="scale-balance", tone="bad")


def _fix(tx: Transaction, pairs: Sequence[Sequence[str]]) -> None:
    pairing.give_byes(tx, _free(tx), pairs)
    for first, second in pairs:
        # Each mission says who goes first, so nobody rolls to seize the initiative.
        battle = replace(draft_battle(tx, KIND, LEAGUE_GAME, "", first, second), seize={})
        arrange(tx, battle)
        tx.then(SetMission(battle.id))
