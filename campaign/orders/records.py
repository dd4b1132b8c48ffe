"""What is stored of orders. Who has sealed is public, and the rest is each player's own."""

from typing import Final

from msgspec import Struct

from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import Fact, Record, tag_of
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View

ASK: Final = "ask"  # the value of a standing order that leaves the question to its player


class Given(Struct, frozen=True, gc=False):
    """One version of an order. With no answer, it was withdrawn."""

    answers: tuple[Answer, ...] = ()  # the first choice, then its fallbacks
    condition: dict[str, Answer] = {}
    summary: str = ""
    idle: bool = False  # it holds or passes, so nothing is lost if it is not carried out
    number: int = 0  # among that player's changes to their orders, for undo


class Order(Record, frozen=True, kw_only=True, tag="order"):
    """An answer that waits for its question, until the turn ends."""

    apart_from_plans = True

    player: str
    changes: int  # ever made to it, so that no prompt's id comes twice
    versions: tuple[Given, ...]  # the last one stands

    @staticmethod
    def id_for(step: Question) -> str:
        return f"{step.actor}/{tag_of(type(step))}/{step.subject}"

    @property
    def given(self) -> Given | None:
        return self.versions[-1] if self.versions and self.versions[-1].answers else None


class StandingOrders(Record, frozen=True, kw_only=True, tag="standing_orders"):
    """Those that this player has set themselves. Its id is the player's."""

    apart_from_plans = True

    values: dict[str, str]


class Sitting(Record, frozen=True, kw_only=True, tag="sitting"):
    """The latest turn's sealed orders. There is none while the campaign is played in turn."""

    apart_from_plans = True

    turn: int
    open: bool = True
    sealed: tuple[str, ...] = ()
    unsealed: tuple[str, ...] = ()  # a player, for each time that they broke their seal
    late: tuple[str, ...] = ()  # those whom the organiser went on without


class Obeyed(Fact, frozen=True, kw_only=True, tag="obeyed"):
    """An answer that orders gave. Its audience is that of the question."""

    turn: int
    step: str
    actor: str
    subject: str
    answer: Answer


def orders_of(view: View, player: str) -> list[Order]:
    return [order for order in view.all(Order) if order.player == player]


def this_turns_sitting(view: View) -> Sitting | None:
    sitting = view.find(Sitting, "")
    return sitting if sitting and sitting.turn == view.turn else None


def open_sitting(view: View) -> Sitting | None:
    sitting = view.find(Sitting, "")
    return sitting if sitting and sitting.open else None
