"""Questions that players take in rounds, one go each, until they pass or have no more."""

from functools import cache
from typing import ClassVar, Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import STEP_KINDS, Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

MOST_GOES: Final = 20  # for one player in one phase

module = Module()


class Goes(Record, frozen=True, kw_only=True, tag="turn.goes"):
    """How many a player has taken in one phase of this turn."""

    taken: int


class Go(Question, frozen=True):
    does: ClassVar[str]  # the kind of phase
    label: ClassVar[str]
    icon: ClassVar[str]
    topic: ClassVar[str]  # in the rule book

    phase: str
    number: int = 1

    def allowed(self, view: View) -> int:
        return 1

    def prompt(self, view: View, *, ahead: bool) -> Prompt | None:
        """An order that is given ahead may count on money that is yet to come."""
        raise NotImplementedError

    def summary(self, view: View, answer: Answer) -> str:
        """One line, with no full stop."""
        raise NotImplementedError

    def carry_out(self, tx: Transaction, answer: Answer) -> bool:
        """False if the answer passes, which ends the player's goes."""
        raise NotImplementedError

    def assume(self, tx: Transaction, answer: Answer) -> bool:
        """As much of that as the player's later orders depend on, with no dice."""
        raise NotImplementedError

    def is_due(self, view: View) -> bool:
        goes = goes_of(view, self.actor, self.phase)
        return (
            (goes.taken if goes else 0) == self.number - 1
            and not is_absent(view, self.actor)
            and self.number <= min(self.allowed(view), MOST_GOES)
        )

    def asked(self, view: View, *, ahead: bool) -> Prompt | None:
        prompt = self.prompt(view, ahead=ahead) if self.is_due(view) else None
        return prompt and prompt.but(topic=self.topic)

    def ask(self, view: View) -> Prompt | None:
        return self.asked(view, ahead=False)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if self.carry_out(tx, answer):
            count_goes(tx, self.actor, self.phase, self.number)

    def in_line(self, view: View) -> Note | None:
        return Note(self.label, icon=self.icon) if self.is_due(view) else None


def _key(view: View, player: str, phase: str) -> str:
    # With the turn, because the next one's order form is drawn up during this.
    return f"{view.turn}/{player}/{phase}"


def goes_of(view: View, player: str, phase: str) -> Goes | None:
    return view.find(Goes, _key(view, player, phase))


def count_goes(tx: Transaction, player: str, phase: str, taken: int) -> None:
    tx.put(Goes(id=_key(tx, player, phase), audience=EVERYONE, taken=taken))


def kinds_of_go() -> dict[str, type[Go]]:
    return _kinds_of_go(len(STEP_KINDS))  # which grows as rule sets are imported


@cache
def _kinds_of_go(_declared: int) -> dict[str, type[Go]]:
    return {k.does: k for k in STEP_KINDS if issubclass(k, Go) and hasattr(k, "does")}


class CallGoes(Step, frozen=True, tag="turn.call_goes"):
    does: str
    order: tuple[str, ...]
    number: int = 1

    def run(self, tx: Transaction) -> None:
        kind = kinds_of_go()[self.does]
        goes = [kind(player, tx.clock.phase, self.number) for player in self.order]
        # Everyone has a first go, since an earlier player's may change what they are allowed.
        if goes := [go for go in goes if self.number == 1 or go.is_due(tx)]:
            tx.then(*goes, CallGoes(self.does, tuple(go.actor for go in goes), self.number + 1))


@module.on(TURN_ENDED)
def _forget(tx: Transaction) -> None:
    tx.clear(Goes)
