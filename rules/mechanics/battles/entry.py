"""The Battles phase: results come in over days, until the organiser closes it."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note, NotesOnDemand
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
_DRAW = Choice("draw", "A draw", icon="equal")
_REPORT = Text(
    key="report", label="What happened", group="Battle report", folded=True, longest=2000, lines=2
)


def open_battles(view: View, way: str = "") -> list[Battle]:
    return [battle for battle in battles(view, way) if battle.stage == "open"]


def unplayed_battles(view: View, way: str = "") -> list[Battle]:
    """Those that need an outcome. A friendly that nobody plays is simply dropped."""
    return [b for b in open_battles(view, way) if not b.result and b.kind != FRIENDLY]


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
    outcomes.append(_DRAW)
    extras = [*hooks.RESULT_FIELDS(view, battle), report_field(battle.report)]
    if battle.result:
        played = ("winner", (*battle.roles, "draw"))
        outcomes.append(Choice(_UNPLAYED, "Not played after all", icon="close"))
        extras = [field.but(when=field.when or played) for field in extras]
    return [
        Select(key="winner", label="Who won?", choices=outcomes, default=_outcome(battle)),
        *extras,
    ]


def report_field(so_far: str = "") -> Text:
    return _REPORT.but(default=so_far) if so_far else _REPORT


def _called(battle: Battle) -> str:
    return battle.title if battle.way else f"battle {battle.number}"


def _in_full(view: View, battle: Battle, answer: Answer = None) -> str:
    """By this answer, or else as it was entered."""
    if battle.way:
        return f"{summary(view, battle)}."
    if answer is None:
        answer = {field.key: field.default for field in hooks.RESULT_FIELDS(view, battle)}
        answer["winner"] = _outcome(battle)
    return " ".join([f"{summary(view, battle)}.", *hooks.RESULT_DETAILS(view, battle, answer)])


def await_result(tx: Transaction, battle: Battle, question: Question) -> None:
    """Open a battle to be fought, or open it again, with the question that takes its result."""
    tx.offer(question, optional=False)
    hooks.PLAY_BEGAN(tx, tx.update(battle, result=None) if battle.result else battle)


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
    """It takes a battle's result, with a `report_field`, and can change it until it is final.

    Each kind says which boxes tell the result: a winner, scores or a finishing order.
    """

    battle: str

    def ask(self, view: View) -> Form:
        raise NotImplementedError

    def result(self, view: View, battle: Battle, answer: Answer) -> Result | None:
        """None if it was not played after all."""
        raise NotImplementedError

    def keep(self, tx: Transaction, battle: Battle, answer: Answer) -> None:
        """Store whatever else the boxes said, or forget it if the battle has no result."""

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(Battle, self.battle)
        if result := self.result(tx, battle, answer):
            self.keep(tx, battle := tx.update(battle, result=result), answer)
            tx.log(
                EVERYONE,
                lambda: f"Result entered for {_called(battle)}: {_in_full(tx, battle, answer)}",
                player=battle.winner,
                territory=battle.territory,
            )
            hooks.PLAY_ENDED(tx, battle)
            tx.offer(self, optional=True)
            return
        tx.log(EVERYONE, f"The result of {_called(battle)} was taken back.")
        if battle.kind == FRIENDLY:
            tx.delete(battle)
        else:
            await_result(tx, battle, self)
            self.keep(tx, tx.get(Battle, battle.id), answer)


class EnterResult(ResultQuestion, frozen=True, tag="battles.result"):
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

    def result(self, view: View, battle: Battle, answer: Answer) -> Result | None:
        played = answer["winner"] != _UNPLAYED
        return (
            Result(_winner(battle, answer["winner"]), report=answer["report"]) if played else None
        )

    def keep(self, tx: Transaction, battle: Battle, answer: Answer) -> None:
        if battle.result:
            hooks.RESULT_ENTERED(tx, battle, answer)
        else:
            hooks.RESULT_WITHDRAWN(tx, battle)


class CloseBattles(Question, frozen=True, tag="battles.close"):
    always_waits = True

    way: str = ""  # of the battles that it closes

    def ask(self, view: View) -> Form:
        every, unplayed = open_battles(view, self.way), unplayed_battles(view, self.way)
        if unplayed:
            text = f"Still unplayed: {count(len(unplayed), 'battle')}. Say what becomes of each."
        elif not all(battle.result for battle in every):
            text = "A friendly that has no result is dropped."
        else:
            text = "Every result is in." if every else "Nobody has a battle to play."

        def results() -> Iterator[Note]:
            for battle in (each for each in every if each.result):
                yield Note(_called(battle).capitalize(), _in_full(view, battle), icon="sword-cross")

        apart = self.way and every and view.clock.phase != "battles"
        return Form(
            title=f"End the {every[0].label.lower()}" if apart else "Close the Battles phase",
            text=f"{text} Closing makes the results final.",
            topic="Unplayed battles" if unplayed else "Battles",
            about=() if unplayed else NotesOnDemand(results),
            fields=[_fate_field(view, battle) for battle in unplayed],
            confirm="Make it final" if apart else "Close the phase",
        )

    def meanings(self, view: View) -> dict[str, str]:
        return {f"battle_{battle.number}": battle.id for battle in open_battles(view, self.way)}

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for battle in open_battles(tx, self.way):
            fate = answer.get(f"battle_{battle.number}")
            if fate == "carry":
                tx.update(battle, stage="carried")
                to = worded(tx, "next turn")
                text = f"Battle {battle.number}, {battle.title}, was carried over to {to}."
                announce(tx, battle, text)
            elif fate and any(fate == other.id for other in hooks.OTHER_OUTCOMES(tx, battle)):
                hooks.OUTCOME_CHOSEN(tx, tx.update(battle, stage="final"), str(fate))
                make_final(tx, tx.get(Battle, battle.id))
            elif not (fate or battle.result):
                tx.delete(make_final(tx, battle))
            else:
                make_final(tx, battle, unplayed_result(battle, fate) if fate else None)
        tx.withdraw(lambda step: not self.way or isinstance(step, ResultQuestion))
        if not self.way:
            hooks.BATTLES_CLOSED(tx)


def forfeits(view: View, battle: Battle) -> Iterator[Choice]:
    """The ways to end a battle without playing it."""
    yield Choice("void", "Void", "Counts as a draw")
    for role, side in battle.roles.items():
        yield Choice(role, f"Win for {view.name(side)}", "The other side forfeits", player=side)


def unplayed_result(battle: Battle, fate: str) -> Result:
    return Result(_winner(battle, fate), "void" if fate == "void" else "forfeit")


def _fate_field(view: View, battle: Battle) -> Select:
    key, who = f"battle_{battle.number}", summary(view, battle)
    if battle.way:  # whoever runs it says how else it can end
        ends = [*hooks.OTHER_OUTCOMES(view, battle), Choice("void", "Void", "Nobody scores")]
        return Select(key=key, label=battle.title, help=who, choices=ends)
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
    label = f"Battle {battle.number}: {battle.title}"
    return Select(key=key, label=label, help=who, choices=outcomes)
