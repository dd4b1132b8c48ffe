"""Questions that players take in rounds, one go each, until they pass or have no more."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, ClassVar, Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.orders.kinds import ORDERINGS, Ordering
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import STEP_KINDS, Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.income import expect_income
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.sentences.scene import Scene, defined, in_season, season_of
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.turns.hooks import TURN_ENDED

MOST_GOES: Final = 20  # for one player in one phase

module = Module()


class Goes(Record, frozen=True, kw_only=True, tag="custom.goes"):
    """How many a player has taken in one phase of this turn."""

    taken: int


class Go(Question, frozen=True):
    does: ClassVar[str]  # the kind of phase
    word: ClassVar[str]  # in a typed order
    label: ClassVar[str]
    icon: ClassVar[str]
    topic: ClassVar[str]  # in the rule book

    phase: str
    number: int = 1

    @property
    def scene(self) -> Scene:
        return Scene(self.actor)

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
        goes = view.find(Goes, _key(view, self.actor, self.phase))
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
            _count(tx, self.actor, self.phase, self.number)

    def in_line(self, view: View) -> Note | None:
        return Note(self.label, icon=self.icon) if self.is_due(view) else None


def _key(view: View, player: str, phase: str) -> str:
    # With the turn, because the next one's order form is drawn up during this.
    return f"{view.turn}/{player}/{phase}"


def _count(tx: Transaction, player: str, phase: str, taken: int) -> None:
    tx.put(Goes(id=_key(tx, player, phase), audience=EVERYONE, taken=taken))


@cache
def _kinds() -> dict[str, type[Go]]:
    return {k.does: k for k in STEP_KINDS if issubclass(k, Go) and hasattr(k, "does")}


class CallGoes(Step, frozen=True, tag="custom.call_goes"):
    does: str
    number: int = 1
    order: tuple[str, ...] = ()

    def run(self, tx: Transaction) -> None:
        order, kind = self.order or order_of_play(tx), _kinds()[self.does]
        goes = [kind(player, tx.clock.phase, self.number) for player in order]
        # Everyone has a first go, since an earlier player's may change what they are allowed.
        if goes := [go for go in goes if self.number == 1 or go.is_due(tx)]:
            tx.then(*goes, CallGoes(self.does, self.number + 1, tuple(go.actor for go in goes)))


def in_rounds(kind: type[Go], *after: Step) -> Callable[[Any], tuple[Step, ...]]:
    """The steps of its phase."""
    return lambda _: (CallGoes(kind.does), *after)


class GoAhead(Ordering[Go]):
    """One phase's goes as orders. Each after the first appears once the last has been given."""

    def __init__(self, kind: type[Go], stage: Stage) -> None:
        self.question, self.phase, self.icon, self.stage = kind, stage.key, kind.icon, stage

    def before(self, tx: Transaction, player: str) -> None:
        if in_season(tx, self.stage.seasons):
            expect_income(tx, player)
            _count(tx, player, self.phase, 0)

    def due(self, public: View, player: str) -> Iterator[Go]:
        first = self.question(player, self.phase)
        if in_season(public, self.stage.seasons):
            # Rivals foresee only the first, or they would learn that it was not a pass.
            begun = public.find(Goes, _key(public, player, self.phase))
            for number in range(1, 1 + min(first.allowed(public), MOST_GOES if begun else 1)):
                yield self.question(player, self.phase, number)

    def foreseen(self, public: View, player: str) -> list[Go]:
        seasons, coming = self.stage.seasons, season_of(defined(public), public.turn + 1)
        return [self.question(player, self.phase)] if not seasons or coming in seasons else []

    def word(self, view: View, step: Go) -> str:
        first = next(each for each in defined(view).calendar.phases if each.does == step.does)
        word = step.word if first.key == step.phase else f"{step.word}_{step.phase}"
        return word if step.number == 1 else f"{word}{step.number}"

    def summary(self, view: View, step: Go, answer: Answer) -> str:
        return step.summary(view, answer)

    def ask(self, view: View, step: Go) -> Prompt | None:
        return step.asked(view, ahead=True)

    def assume(self, tx: Transaction, step: Go, answer: Answer) -> None:
        if step.assume(tx, answer):
            _count(tx, step.actor, step.phase, step.number)


@module.adds(ORDERINGS)
def _orders(view: View) -> list[GoAhead]:
    kinds, stages = _kinds(), defined(view).calendar.phases
    return [GoAhead(kinds[stage.does], stage) for stage in stages if stage.does in kinds]


@module.on(TURN_ENDED)
def _forget(tx: Transaction) -> None:
    tx.clear(Goes)
