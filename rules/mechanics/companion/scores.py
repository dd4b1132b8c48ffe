"""The final score, which the result of any battle with a script may give."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Number
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.play import script_of

HIGHEST: Final = 999

module = Module()


def scores_of(battle: Battle) -> dict[str, int]:
    """By role, if the battle was played and anyone scored."""
    return {role: battle.scores[side] for role, side in battle.roles.items() if battle.scores}


def leader(points: dict[str, int]) -> str:
    """The role with the higher score, or "draw"."""
    return "draw" if len(set(points.values())) == 1 else max(points, key=points.__getitem__)


def _given(answer: Answer) -> dict[str, int] | None:
    attacker, defender = answer.get("attacker_score", 0), answer.get("defender_score", 0)
    return {"attacker": attacker, "defender": defender} if attacker or defender else None


@module.adds(hooks.RESULT_FIELDS)
def _boxes(view: View, battle: Battle) -> Iterator[Number]:
    if script_of(view, battle):
        entered = scores_of(battle)
        for role, player in battle.roles.items():
            yield Number(
                key=f"{role}_score",
                label=view.name(player),
                group="Score",
                high=HIGHEST,
                default=entered.get(role, 0),
            )


@module.adds(hooks.RESULT_FAULTS)
def _against_the_score(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    points = _given(answer)
    if points is None or (ahead := leader(points)) == answer["winner"]:
        return
    stands = battle.winner == battle.roles.get(answer["winner"], "")
    if not (stands and points == scores_of(battle)):
        why = (
            "A level score is a draw."
            if ahead == "draw"
            else f"{view.name(battle.roles[ahead])} has the higher score."
        )
        yield f"{why} If the game was decided in some other way, leave both scores at 0."


@module.adds(hooks.RESULT_DETAILS)
def _in_words(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    if points := _given(answer):
        yield f"Score: {max(points.values())}–{min(points.values())}."


@module.on(hooks.RESULT_ENTERED)
def _keep(tx: Transaction, battle: Battle, answer: Answer) -> None:
    if points := _given(answer):
        scored = {player: points[role] for role, player in battle.roles.items()}
        battle = tx.get(Battle, battle.id)
        assert battle.result
        tx.update(battle, result=replace(battle.result, scores=scored))
