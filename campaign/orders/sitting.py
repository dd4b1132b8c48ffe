"""Giving, changing and sealing orders. Each is an entry, which replays like any other answer."""

from typing import Final

from msgspec.structs import replace

from forlorn.campaign.orders.kinds import PLANNERS, standing_orders
from forlorn.campaign.orders.records import (
    Given,
    Order,
    Sitting,
    StandingOrders,
    open_sitting,
    orders_of,
    this_turns_sitting,
)
from forlorn.campaign.prompts import Answer, Field, Form, Select
from forlorn.campaign.records import EVERYONE, RuleData, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common_for

_VERSIONS_KEPT: Final = 20  # of one order, for undo


class OpensOrders(Step, frozen=True):
    """Until a step of this kind has run, the whole turn is still to come."""


class AwaitSeals(Step, frozen=True, tag="orders.await"):
    def waits(self, view: View) -> bool:
        return bool(yet_to_seal(view))

    def run(self, tx: Transaction) -> None:
        tx.update(tx.get(Sitting, ""), open=False)
        tx.log(EVERYONE, "The orders are in, and are carried out.")
        tx.revealing = True


def yet_to_seal(view: View) -> list[str]:
    if not (sitting := open_sitting(view)):
        return []
    done = sitting.sealed + sitting.late
    return [player for player in PLANNERS(view) if player not in done]


def give(tx: Transaction, step: Question, given: Given) -> None:
    player, id = step.actor, Order.id_for(step)
    blank = Order(id=id, audience=only(player), player=player, changes=0, versions=())
    _add_version(tx, tx.find(Order, id) or blank, given)


def _add_version(tx: Transaction, order: Order, given: Given) -> None:
    latest = last_changed(tx.as_seat(order.player), order.player)
    given = replace(given, number=latest.versions[-1].number + 1 if latest else 1)
    versions = (*order.versions, given)[-_VERSIONS_KEPT:]
    tx.update(order, changes=order.changes + 1, versions=versions)


def last_changed(view: View, player: str) -> Order | None:
    changed = (order for order in orders_of(view, player) if order.versions)
    return max(changed, key=lambda order: order.versions[-1].number, default=None)


class Withdraw(Question, frozen=True, tag="orders.withdraw"):
    private = True

    order: str

    def ask(self, view: View) -> Form:
        return Form(title="Withdraw an order")

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _add_version(tx, tx.get(Order, self.order), Given())


class TakeBack(Question, frozen=True, tag="orders.take_back"):
    """Undo, for a player whose latest change has other players' entries after it."""

    private = True

    def ask(self, view: View) -> Form | None:
        return Form(title="Undo a change of orders") if last_changed(view, self.actor) else None

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        order = last_changed(tx.as_seat(self.actor), self.actor)
        assert order
        tx.update(order, changes=order.changes + 1, versions=order.versions[:-1])


class SetStanding(Question, frozen=True, tag="orders.standing"):
    private = True

    def ask(self, view: View) -> Form | None:
        fields = self._fields(view, folded=False)
        return Form(title="Standing orders", topic="Orders", fields=fields) if fields else None

    def _fields(self, view: View, *, folded: bool) -> list[Field]:
        values = ((word, x.value(view, self.actor)) for word, x in standing_orders(view).items())
        return [_box(view, (word, value, folded)) for word, value in values]

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, own = self.actor, tx.as_seat(self.actor)
        if changed := {
            each.word: answer[each.word]
            for each in standing_orders(own).values()
            if answer[each.word] != each.value(own, player)
        }:
            old = own.find(StandingOrders, player)
            values = (old.values if old else {}) | changed
            tx.put(StandingOrders(id=player, audience=only(player), values=values))


@common_for(RuleData)
def _box(view: View, which: tuple[str, str, bool]) -> Select:
    word, value, folded = which
    order = standing_orders(view)[word]
    return Select(
        key=word,
        label=order.title,
        group="Standing orders",
        folded=folded,
        choices=order.choices,
        default=value,
    )


class Seal(SetStanding, frozen=True, tag="orders.seal"):
    def ask(self, view: View) -> Form:
        return Form(
            title="Seal your orders",
            text="You can change them until everyone has sealed. "
            "Where you have given none, you hold or follow your standing orders.",
            topic="Orders",
            fields=self._fields(view, folded=True),
            confirm="Seal my orders",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        super().resolve(tx, answer)
        sitting = tx.get(Sitting, "")
        tx.update(sitting, sealed=(*sitting.sealed, self.actor))
        tx.log(EVERYONE, f"{tx.name(self.actor)} sealed their orders.", player=self.actor)


class Unseal(Question, frozen=True, tag="orders.unseal"):
    private = True

    def ask(self, view: View) -> Form:
        return Form(title="Unseal your orders", topic="Orders")

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, sitting = self.actor, tx.get(Sitting, "")
        sealed = tuple(each for each in sitting.sealed if each != player)
        tx.update(sitting, sealed=sealed, unsealed=(*sitting.unsealed, player))
        tx.log(EVERYONE, f"{tx.name(player)} unsealed their orders.", player=player)


def is_bound(view: View, player: str) -> bool:
    """Whether this turn's orders are beyond changing, for the moment or for good."""
    return this_turns_sitting(view) is not None and player not in yet_to_seal(view)


def housekeeping(view: View, player: str) -> list[Question]:
    """What a player can do with their orders at present, besides giving and sealing them."""
    if player not in (each.id for each in view.players if not each.gone) or view.clock.finished:
        return []
    sitting = open_sitting(view)
    if sitting and player in sitting.sealed:
        return [SetStanding(player), Unseal(player)]
    if is_bound(view, player):
        return [SetStanding(player)]
    given = (Withdraw(player, each.id) for each in orders_of(view, player) if each.given)
    return [SetStanding(player), TakeBack(player), *given]
