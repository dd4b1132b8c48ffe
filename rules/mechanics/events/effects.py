"""Benefits and penalties that act only on the table: reminders with a scope and an expiry."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.hooks import EDGES

NEXT_BATTLE = "After your next battle"


def in_brief(edges: Iterable[Edge], *, bad: bool = False) -> list[str]:
    """The benefits, or else the penalties: one list of both would pass a trap off as a gain."""
    names = Counter(edge.name or edge.title for edge in edges if (edge.tone == "bad") == bad)
    return [f"{name} × {times}" if times > 1 else name for name, times in names.items()]


class Effect(Record, frozen=True, kw_only=True, tag="effect"):
    """An edge that a player has won or earned, as against one that comes with a territory."""

    owner: str
    edge: Edge
    battle: str = ""  # the battle whose sheet has taken it
    lasting: bool = False  # it is for every battle, not only the next


module = Module()


def edges_in(view: View, player: str, territory: str) -> tuple[Edge, ...]:
    return tuple([edge for edge in EDGES(view, player) if edge.holds_in(view, territory)])


def give_effect(tx: Transaction, player: str, edge: Edge, *, lasting: bool = False) -> None:
    """Giving the same key again changes nothing, unless a sheet has already taken the first."""
    if not _is_waiting(tx, player, edge):
        id = f"{player}/{edge.key}/{tx.turn}"
        edge = replace(edge, expires=edge.expires or ("Never" if lasting else NEXT_BATTLE))
        tx.put(Effect(id=id, audience=EVERYONE, owner=player, edge=edge, lasting=lasting))


def hand_back(tx: Transaction, effect: Effect) -> None:
    """Its battle was not played, so it waits for the next, unless the same one already does."""
    if not _is_waiting(tx, effect.owner, effect.edge):
        tx.update(effect, battle="")


def _is_waiting(view: View, player: str, edge: Edge) -> bool:
    return any(waiting.key == edge.key for waiting in _effects(view, player))


@module.adds(EDGES)
def _effects(view: View, player: str) -> list[Edge]:
    return [e.edge for e in view.all(Effect) if e.owner == player and not e.battle]
