"""How a rule says that its question can be answered ahead, or by a standing order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final, Generic, TypeVar

from msgspec import Struct

from forlorn.campaign.modules import Module, Query
from forlorn.campaign.orders.records import ASK, Sitting, StandingOrders
from forlorn.campaign.prompts import Answer, Choice, Choose, Field, Prompt
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.records import RuleData
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common

Q = TypeVar("Q", bound=Question)


class Ordering(ABC, Generic[Q]):
    """One kind of question, as an order.

    While a player plans, every view and transaction here is of a copy of the campaign that holds
    only what they may see, with their earlier orders assumed. No dice can be rolled in it.
    """

    question: type[Q]
    phase: str  # that it is asked in
    place: ClassVar[int] = 0  # within its phase, lowest first
    icon: str
    # Nobody could choose this for a player: without an order it is asked in turn, and a
    # latecomer's is put off.
    personal: ClassVar[bool] = False

    @abstractmethod
    def due(self, public: View, player: str) -> Iterable[Q]:
        """The questions that the turn will put to them."""

    @abstractmethod
    def word(self, view: View, step: Q) -> str:
        """Its name in a typed order. No two of one player's orders share one."""

    @abstractmethod
    def summary(self, view: View, step: Q, answer: Answer) -> str:
        """One line, with no full stop."""

    def foreseen(self, public: View, player: str) -> Iterable[Q]:
        """Those that the next turn may put, for an order form that is printed during this one."""
        return self.due(public, player)

    def foreseen_numbers(self, view: View, step: Q) -> Iterable[str]:
        """For that order form too: the words of boxes that may have come by then."""
        return ()

    def menu(self, view: View, step: Q) -> Iterable[str]:
        """For any order form: what may be written there, even if it cannot be done just now."""
        return ()

    def ask(self, view: View, step: Q) -> Prompt | None:
        return step.ask(view)

    def conditions(self, view: View, step: Q) -> Sequence[Field]:
        """What the order may be made to depend on."""
        return ()

    def unmet(self, view: View, step: Q, answer: Answer, condition: Mapping[str, Answer]) -> str:
        """When its moment comes: why the condition rules this answer out, or ""."""
        return ""

    def lesser(self, view: View, step: Q, answer: Answer) -> Iterable[Answer]:
        """What comes nearest to an answer that is no longer legal, best first."""
        return ()

    def before(self, tx: Transaction, player: str) -> None:
        """Assume what the rules do just before these questions."""

    def assume(self, tx: Transaction, step: Q, answer: Answer) -> None:
        """Assume as much of an order as later ones depend on."""

    def after(self, tx: Transaction, player: str) -> None:
        """Assume what the rules do once they are all answered."""


Pick = Callable[[View, Any, Any], Answer]  # given the player's view, the step and its prompt


def suggested(view: View, step: Question, prompt: Prompt) -> Answer:
    return prompt.example()


def plainest(view: View, step: Question, prompt: Prompt) -> Answer:
    """To pass, hold or decline, where that is allowed."""
    return prompt.blind_example()


def choosing(id: str) -> Pick:
    """That choice where it is open, and otherwise the suggested answer."""

    def pick(view: View, step: Question, prompt: Prompt) -> Answer:
        offered = isinstance(prompt, Choose) and id in open_choices(prompt.choices)
        return id if offered else prompt.example()

    return pick


class Policy(Struct, frozen=True):
    id: str
    label: str
    pick: Pick = suggested


class StandingOrder(Struct, frozen=True):
    word: str
    title: str
    questions: tuple[type[Question], ...]
    policies: tuple[Policy, ...]  # the usual one first
    covers: Callable[[Any], bool] = lambda _: True  # which of those questions

    @property
    def choices(self) -> list[Choice]:
        return [*(Choice(each.id, each.label) for each in self.policies), Choice(ASK, "Ask me")]

    def value(self, view: View, player: str) -> str:
        """Played in turn, a player is asked until they say otherwise."""
        own = view.find(StandingOrders, player)
        usual = self.policies[0].id if view.find(Sitting, "") else ASK
        return own.values.get(self.word, usual) if own else usual


# The questions that can be answered ahead, and those that standing orders answer.
ORDERINGS: Final[Query[[], Ordering[Any]]] = Query()
STANDING_ORDERS: Final[Query[[], StandingOrder]] = Query()
# The players who give orders this turn.
PLANNERS: Final[Query[[], str]] = Query()


def ordered(*parts: Ordering[Any] | StandingOrder) -> Module:
    """The module that offers these orders and standing orders."""
    module = Module()
    module.adds(ORDERINGS)(lambda _: [each for each in parts if isinstance(each, Ordering)])
    module.adds(STANDING_ORDERS)(lambda _: [p for p in parts if isinstance(p, StandingOrder)])
    return module


@common(RuleData)
def in_turn_order(view: View) -> Sequence[Ordering[Any]]:
    """A question that is asked in several phases has one for each."""
    phases = [phase.id for phase in view.rules.phases]
    return sorted(ORDERINGS(view), key=lambda each: (phases.index(each.phase), each.place))


@common(RuleData)
def orderings(view: View) -> Mapping[type, Ordering[Any]]:
    return {each.question: each for each in in_turn_order(view)}


@common(RuleData)
def standing_orders(view: View) -> Mapping[str, StandingOrder]:
    return {each.word: each for each in STANDING_ORDERS(view)}


@common(RuleData)
def standing_for(view: View) -> Mapping[type, StandingOrder]:
    return {kind: each for each in STANDING_ORDERS(view) for kind in each.questions}
