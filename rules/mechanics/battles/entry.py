"""The Battles phase: results come in over days, until the organiser closes it."""

from collections.abc import Iterator
from dataclasses import replace

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Text
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import (
    FRIENDLY,
    Battle,
    Result,
    announce,
    battles,
    summary,
)
from forlorn.rules.mechanics.battles.terms import stakes
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.mechanics.words import count

_UNPLAYED = "unplayed"
_REPORT = Text(
    key="report", label="What happened", group="Battle report", folded=True, longest=2000, lines=2
)


def open_battles(view: View) -> list[Battle]:
    return [battle for battle in battles(view) if battle.stage == "open"]


def unplayed_battles(view: View) -> list[Battle]:
    """Those that need an outcome. A friendly that nobody plays is simply dropped."""
    return [b for b in open_battles(view) if not b.result and b.kind != FRIENDLY]


def _winner(battle: Battle, outcome: str) -> str:
    return battle.roles.get(outcome, "")


def _outcome(battle: Battle) -> str | None:
    """As it was entered."""
    if battle.result is None:
        return None
    return next((role for role, side in battle.roles.items() if side == battle.winner), "draw")


def result_fields(view: View, battle: Battle) -> list[Field]:
    """Everything that result entry asks. The battle sheet prints a box for each."""
    outcomes = [Choice(role, view.name(side), player=side) for role, side in battle.roles.items()]
    outcomes.append(Choice("draw", "A draw", icon="equal"))
    extras = [*hooks.RESULT_FIELDS(view, battle), report_field(battle.report)]
    if battle.result:
        played = ("winner", (*battle.roles, "draw"))
        outcomes.append(Choice(_UNPLAYED, "Not played after all", icon="close"))
        extras = [replace(field, when=field.when or played) for field in extras]
    return [
        Select(key="winner", label="Who won?", choices=outcomes, default=_outcome(battle)),
        *extras,
    ]


def report_field(so_far: str = "") -> Text:
    return replace(_REPORT, default=so_far) if so_far else _REPORT


def _as_entered(view: View, battle: Battle) -> Answer:
    entered = {field.key: field.default for field in hooks.RESULT_FIELDS(view, battle)}
    return entered | {"winner": _outcome(battle)}


def _in_full(view: View, battle: Battle, answer: Answer) -> str:
    return " ".join([f"{summary(view, battle)}.", *hooks.RESULT_DETAILS(view, battle, answer)])


def await_result(tx: Transaction, battle: Battle, question: Question) -> None:
    """Open a battle to be fought, or open it again, with the question that takes its result."""
    tx.offer(question, optional=False)
    hooks.PLAY_BEGAN(tx, tx.update(battle, result=None) if battle.result else battle)


def take_result(tx: Transaction, battle: Battle, question: Question, text: str) -> None:
    """The battle has its result, which the same question can change until it is final."""
    tx.put(battle)
    tx.log(EVERYONE, text, player=battle.winner, territory=battle.territory)
    hooks.PLAY_ENDED(tx, battle)
    tx.offer(question, optional=True)


def make_final(tx: Transaction, battle: Battle, result: Result | None = None) -> Battle:
    """With this result, or the one that it has."""
    battle = tx.update(battle, stage="final", result=result or battle.result)
    hooks.PLAY_ENDED(tx, battle)
    return battle


class OpenBattles(Step, frozen=True, tag="battles.open"):
    def run(self, tx: Transaction) -> None:
        for battle in open_battles(tx):
            if battle.result:  # called off at attendance
                make_final(tx, battle)
            else:
                await_result(tx, battle, EnterResult(ORGANISER, battle.id))
        hooks.BATTLES_OPENED(tx)
        tx.then(CloseBattles(ORGANISER))


class ResultQuestion(Question, frozen=True):
    """It takes the result of the battle that is its subject, with a `report_field`."""

    def ask(self, view: View) -> Form:
        raise NotImplementedError


class EnterResult(ResultQuestion, frozen=True, tag="battles.result"):
    battle: str

    def ask(self, view: View) -> Form:
        battle = view.get(Battle, self.battle)

        def preview(answer: Answer) -> Iterator[Note]:
            if answer["winner"] != _UNPLAYED:
                follows = stakes(view, battle, _winner(battle, answer["winner"]))
                details = " ".join(hooks.RESULT_DETAILS(view, battle, answer))
                yield Note(details or "When the phase closes", follows, icon="flag-checkered")

        def fault(answer: Answer) -> str:
            played = answer["winner"] != _UNPLAYED
            return next(iter(hooks.RESULT_FAULTS(view, battle, answer) if played else ()), "")

        verb = "Change battle" if battle.result else "Battle"
        return Form(
            title=f"{verb} {battle.number}: {battle.title}",
            players=battle.sides,
            topic="Battles",
            territory=battle.territory,
            fields=result_fields(view, battle),
            fault=fault,
            confirm="Enter result",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(Battle, self.battle)
        if answer["winner"] != _UNPLAYED:
            result = Result(_winner(battle, answer["winner"]), report=answer["report"])
            battle = tx.update(battle, result=result)
            hooks.RESULT_ENTERED(tx, battle, answer)
            text = f"Result entered for battle {battle.number}: {_in_full(tx, battle, answer)}"
            take_result(tx, battle, self, text)
            return
        tx.log(EVERYONE, f"The result of battle {battle.number} was taken back.")
        if battle.kind == FRIENDLY:
            tx.delete(battle)
        else:
            await_result(tx, battle, self)
            hooks.RESULT_WITHDRAWN(tx, tx.get(Battle, battle.id))


class CloseBattles(Question, frozen=True, tag="battles.close"):
    always_waits = True

    def ask(self, view: View) -> Form:
        unplayed = unplayed_battles(view)
        if unplayed:
            text = f"Still unplayed: {count(len(unplayed), 'battle')}. Say what becomes of each."
        elif not all(battle.result for battle in open_battles(view)):
            text = "A friendly that has no result is dropped."
        else:
            text = "Every result is in." if open_battles(view) else "Nobody has a battle to play."
        return Form(
            title="Close the Battles phase",
            text=f"{text} Closing makes the results final.",
            topic="Unplayed battles" if unplayed else "Battles",
            about=[
                Note(
                    f"Battle {battle.number}",
                    _in_full(view, battle, _as_entered(view, battle)),
                    icon="sword-cross",
                )
                for battle in open_battles(view)
                if battle.result and not unplayed
            ],
            fields=[_fate_field(view, battle) for battle in unplayed],
            confirm="Close the phase",
        )

    def meanings(self, view: View) -> dict[str, str]:
        return {f"battle_{battle.number}": battle.id for battle in open_battles(view)}

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for battle in open_battles(tx):
            fate = answer.get(f"battle_{battle.number}")
            if fate == "carry":
                tx.update(battle, stage="carried")
                to = worded(tx, "next turn")
                text = f"Battle {battle.number}, {battle.title}, was carried over to {to}."
                announce(tx, battle, text)
            elif any(fate == other.id for other in hooks.OTHER_OUTCOMES(tx, battle)):
                hooks.OUTCOME_CHOSEN(tx, make_final(tx, battle), str(fate))
            elif not (fate or battle.result):
                tx.delete(make_final(tx, battle))
            else:
                make_final(tx, battle, unplayed_result(battle, fate) if fate else None)
        tx.withdraw(lambda _: True)
        hooks.BATTLES_CLOSED(tx)


def forfeits(view: View, battle: Battle) -> Iterator[Choice]:
    """The ways to end a battle without playing it."""
    yield Choice("void", "Void", "Counts as a draw")
    for role, side in battle.roles.items():
        yield Choice(role, f"Win for {view.name(side)}", "The other side forfeits", player=side)


def unplayed_result(battle: Battle, fate: str) -> Result:
    return Result(_winner(battle, fate), "void" if fate == "void" else "forfeit")


def _fate_field(view: View, battle: Battle) -> Select:
    no_carry = next(iter(hooks.NO_CARRY(view, battle)), "")
    if battle.carried:
        no_carry = "A battle carries over only once."
    elif view.turn == last_turn(view):
        no_carry = worded(view, "A battle cannot carry past the last turn.")
    outcomes = [
        Choice(
            "carry",
            "Carry over",
            worded(view, "Play it next turn, on the same sheet"),
            blocked=no_carry,
        ),
        *forfeits(view, battle),
        *hooks.OTHER_OUTCOMES(view, battle),
    ]
    return Select(
        key=f"battle_{battle.number}",
        label=f"Battle {battle.number}: {battle.title}",
        help=summary(view, battle),
        choices=outcomes,
    )
