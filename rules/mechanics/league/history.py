"""The games that a league has played, and its byes."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from forlorn.campaign.records import EVERYONE, Clock, Record
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.mechanics.battles.battle import Battle

Outcome = Literal["win", "draw", "loss"]
OUTCOMES: Final[tuple[Outcome, ...]] = ("win", "draw", "loss")


class Game(Record, frozen=True, kw_only=True, tag="league_game"):
    """A battle that counts for the table, under the battle's id. A void one does not."""

    turn: int
    outcomes: dict[str, Outcome]  # by player
    scores: dict[str, int]  # empty if none were kept

    def rivals(self, player: str) -> list[str]:
        return [each for each in self.outcomes if each != player]

    def margin(self, player: str) -> int:
        """Over the best of the others."""
        if not self.scores:
            return 0
        return self.scores[player] - max(self.scores[each] for each in self.rivals(player))

    def is_ahead(self, player: str, rival: str) -> bool:
        if self.scores:
            return self.scores[player] > self.scores[rival]
        return self.outcomes[player] == "win"


class Byes(Record, frozen=True, kw_only=True, tag="league_byes"):
    """Its id is the player, who was there in these turns and had no game."""

    turns: tuple[int, ...]


def as_game(battle: Battle) -> Game | None:
    if not (battle.result and (battle.played or battle.winner)):
        return None
    level = battle.result.leaders or battle.sides

    def outcome(player: str) -> Outcome:
        if battle.winner:
            return "win" if player == battle.winner else "loss"
        return "draw" if player in level else "loss"

    return Game(
        id=battle.id,
        audience=EVERYONE,
        turn=battle.turn,
        outcomes={player: outcome(player) for player in battle.sides},
        scores=battle.scores,
    )


@common(Game, Clock)
def _games(view: View) -> Sequence[Game]:
    # The archive lacks what the entry in hand files, and format 1 kept no `Game`. So both are read.
    recorded = {game.id: game for game in view.all(Game)}
    older = [battle for battle in view.filed(Battle) if battle.id not in recorded]
    every = (*map(as_game, older), *recorded.values())
    return sorted(filter(None, every), key=lambda game: game.turn)


@common_for(Game, Clock)
def games_of(view: View, player: str) -> Sequence[Game]:
    """Oldest first."""
    return [game for game in _games(view) if player in game.outcomes]


@common_for(Game, Clock)
def meetings(view: View, player: str) -> Mapping[str, Sequence[int]]:
    """The turns in which that player met each rival."""
    turns: dict[str, list[int]] = {}
    for game in games_of(view, player):
        for rival in game.rivals(player):
            turns.setdefault(rival, []).append(game.turn)
    return turns


def tally(view: View, player: str, outcome: Outcome) -> int:
    return sum(game.outcomes[player] == outcome for game in games_of(view, player))


def byes_of(view: View, player: str) -> tuple[int, ...]:
    byes = view.find(Byes, player)
    return byes.turns if byes else ()
