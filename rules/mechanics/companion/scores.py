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
from forlorn.rules.mechanics.companion.play import has_script

HIGHEST: Final = 999

module = Module()


def scores_of(battle: Battle) -> dict[str, int]:
    """By role, if the battle was played and anyone scored."""
    return {role: battle.scores[side] for role, side in battle.roles.items() if battle.scores}


def leader(points: dict[str, int]) -> str:
    """The role with the highest score, or "draw" if that is shared."""
    first, *level = (role for role in points if points[role] == max(points.values()))
    return "draw" if level else first


def _given(battle: Battle, answer: Answer) -> dict[str, int] | None:
    points = {role: answer.get(f"{role}_score", 0) for role in battle.roles}
    return points if any(points.values()) else None


@module.adds(hooks.RESULT_FIELDS)
def _boxes(view: View, battle: Battle) -> Iterator[Number]:
    if has_script(view, battle):
        entered = scores_of(battle) if battle.result else {}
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
    points = _given(battle, answer)
    if points is None or (ahead := leader(points)) == answer["winner"]:
        return
    stands = battle.winner == battle.roles.get(answer["winner"], "")
    if not (stands and points == scores_of(battle)):
        why = (
            "A level score is a draw."
            if ahead == "draw"
            else f"{view.name(battle.roles[ahead])} has the higher score."
        )
        which = "all the" if battle.sides[2:] else "both"
        yield f"{why} If the game was decided in some other way, leave {which} scores at 0."


@module.adds(hooks.RESULT_DETAILS)
def _in_words(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    if points := _given(battle, answer):
        yield f"Score: {'–'.join(map(str, sorted(points.values(), reverse=True)))}."


@module.on(hooks.RESULT_ENTERED)
def _keep(tx: Transaction, battle: Battle, answer: Answer) -> None:
    if points := _given(battle, answer):
        scored = {player: points[role] for role, player in battle.roles.items()}
        battle = tx.get(Battle, battle.id)
        assert battle.result
        tx.update(battle, result=replace(battle.result, scores=scored))
