"""Whatever stands on the map and moves: where it is, whom it faces, and where it can fall back."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Final, Generic, TypeVar

from forlorn.campaign.records import Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.mechanics.teams.friends import friends_of, is_friend
from forlorn.rules.mechanics.territory.control import owner


class Piece(Record, frozen=True, kw_only=True):
    owner: str
    territory: str  # "" while it is off the map
    came_from: str = ""  # the territory that it last stepped out of
    arrival: tuple[int, int] = (0, 0)  # the turn it got here, and its place among that turn's moves


P = TypeVar("P", bound=Piece)
_ARRIVAL: Final = attrgetter("arrival")


class Pieces(Generic[P]):
    """All of one kind."""

    def __init__(self, kind: type[P]) -> None:
        self.kind = kind
        self.positions = common(kind)(self._by_territory)

    def _by_territory(self, view: View) -> Mapping[str, list[P]]:
        standing: dict[str, list[P]] = {}
        for piece in sorted(view.all(self.kind), key=_ARRIVAL):
            if piece.territory:
                standing.setdefault(piece.territory, []).append(piece)
        return standing

    def standing_in(self, view: View, territory: str) -> list[P]:
        """In order of arrival."""
        return self.positions(view).get(territory, [])

    def enemies_in(self, view: View, player: str, territory: str) -> list[P]:
        if not (there := self.positions(view).get(territory)):
            return []
        return [other for other in there if not is_friend(view, player, other.owner)]

    def enemies_of(self, view: View, player: str) -> list[P]:
        """Those on the map."""
        friends, pieces = friends_of(view, player), view.all(self.kind)
        return [each for each in pieces if each.territory and each.owner not in friends]

    def put_in(self, tx: Transaction, piece: P, territory: str, **changes: object) -> P:
        turn, place = max(map(_ARRIVAL, tx.all(self.kind)))
        arrival = (tx.turn, place + 1 if turn == tx.turn else 1)
        return tx.update(
            piece, territory=territory, came_from=piece.territory, arrival=arrival, **changes
        )

    def refuges(
        self, view: View, piece: P, among: Iterable[str], *, or_any: bool = False
    ) -> list[str]:
        """Friendly ground with no enemy in it. Failing that, `or_any` lets it be anyone's."""
        player = piece.owner
        free = [t for t in among if t != piece.territory and not self.enemies_in(view, player, t)]
        friendly = [each for each in free if is_friend(view, player, owner(view, each))]
        return friendly or (free if or_any else [])

    def safety(self, view: View, player: str) -> Callable[[str], int]:
        """The fewer enemies beside a territory, the higher."""
        beside = view.map.neighbours
        return lambda place: -sum(len(self.enemies_in(view, player, t)) for t in beside(place))
