"""How far back Undo reaches. The head's `floor` is the barrier."""

from typing import Final

from msgspec.structs import replace

from forlorn.campaign.journal import Entry, Head, Journal
from forlorn.campaign.orders.records import Order, StandingOrders
from forlorn.campaign.records import ORGANISER, Record

NOTHING_TO_UNDO: Final = (
    "There is nothing to undo. Undo stops at a roll, a hand-over, "
    "or anything that showed someone a secret."
)


def latest(journal: Journal, head: Head) -> Entry[Record] | None:
    """The last entry, if it is above the barrier."""
    if head.floor == head.serial:
        return None
    entry = next(journal.entries())
    return entry if entry.number > head.floor else None


def latest_of(player: str, journal: Journal, head: Head) -> Entry[Record] | None:
    """Their latest answer, if all that has come since is other players' secret orders."""
    for entry in journal.entries():
        if entry.number <= head.floor:
            break
        if entry.actor == player or not only_orders(entry):
            return entry if entry.actor == player and not only_orders(entry) else None
    return None


def only_orders(entry: Entry[Record]) -> bool:
    for change in reversed(entry.changes):
        if type(change.after or change.before) not in (Order, StandingOrders):
            return False
    return entry.actor != ORGANISER


def after_entry(head: Head, actor: str, *, undoable: bool) -> Head:
    """A new actor's entry closes all that came before it."""
    number = head.serial + 1
    beneath = head.floor if actor == head.actor else head.serial
    return Head(number, actor, beneath if undoable else number, head.undone_at, head.undone_for)


def after_hand_over(head: Head) -> Head:
    return replace(head, serial=head.serial + 1, floor=head.serial + 1)


def after_undo(head: Head, by: str = "") -> Head:
    """An undo renews the ids of the open prompts: given a player, only of theirs."""
    serial = head.serial + 1
    if by:
        return replace(head, serial=serial, undone_for=head.undone_for | {by: serial})
    return replace(head, serial=serial, undone_at=serial, undone_for={})
