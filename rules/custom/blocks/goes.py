"""A definition's phases that are played in rounds: in its order of play, or as sealed orders."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import ORDERINGS, Ordering
from forlorn.campaign.prompts import Answer, Prompt
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.income import expect_income
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.sentences.scene import Scene, defined, in_season, season_of
from forlorn.rules.mechanics.turns import goes
from forlorn.rules.mechanics.turns.goes import MOST_GOES, CallGoes, count_goes, goes_of, kinds_of_go

module = Module()


class Go(goes.Go, frozen=True, tag="custom.go"):
    word: ClassVar[str]  # in a typed order

    @property
    def scene(self) -> Scene:
        return Scene(self.actor)

    def menu(self, view: View) -> Iterable[str]:
        """What the paper order form lists."""
        return ()


class OpenGoes(Step, frozen=True, tag="custom.open_goes"):
    does: str

    def run(self, tx: Transaction) -> None:
        tx.then(CallGoes(self.does, tuple(order_of_play(tx))))


def in_rounds(kind: type[Go], *after: Step) -> Callable[[Any], tuple[Step, ...]]:
    """The steps of its phase."""
    return lambda _: (OpenGoes(kind.does), *after)


class GoAhead(Ordering[Go]):
    """One phase's goes as orders. Each after the first appears once the last has been given."""

    def __init__(self, kind: type[Go], stage: Stage) -> None:
        self.question, self.phase, self.icon, self.stage = kind, stage.key, kind.icon, stage

    def before(self, tx: Transaction, player: str) -> None:
        if in_season(tx, self.stage.seasons):
            expect_income(tx, player)
            count_goes(tx, player, self.phase, 0)

    def due(self, public: View, player: str) -> Iterator[Go]:
        first = self.question(player, self.phase)
        if in_season(public, self.stage.seasons):
            # Rivals foresee only the first, or they would learn that it was not a pass.
            begun = goes_of(public, player, self.phase)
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

    def menu(self, view: View, step: Go) -> Iterable[str]:
        return step.menu(view) if step.number == 1 else ()

    def ask(self, view: View, step: Go) -> Prompt | None:
        return step.asked(view, ahead=True)

    def assume(self, tx: Transaction, step: Go, answer: Answer) -> None:
        if step.assume(tx, answer):
            count_goes(tx, step.actor, step.phase, step.number)


@module.adds(ORDERINGS)
def _orders(view: View) -> list[GoAhead]:
    kinds = ((kinds_of_go().get(stage.does), stage) for stage in defined(view).calendar.phases)
    return [GoAhead(kind, stage) for kind, stage in kinds if kind and issubclass(kind, Go)]
