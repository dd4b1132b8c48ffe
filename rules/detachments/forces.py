"""Detachments and landing craft. Where they stand is public; their strength is not."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Module, Moment
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.core.attendance import is_absent
from forlorn.rules.core.ground import NO_ENTRY, UNCLAIMABLE
from forlorn.rules.detachments.book import BOOK, Kind

module = Module(data=[BOOK])


class Detachment(Record, frozen=True, kw_only=True, tag="detachment"):
    owner: str
    kind: str
    name: str
    territory: str  # "" once annihilated
    came_from: str = ""  # the territory that it last stepped out of
    arrival: tuple[int, int] = (0, 0)  # the turn it got here, and its place among that turn's moves


class Strength(Record, frozen=True, kw_only=True, tag="strength"):
    """Its id is the detachment's."""

    points: int
    full: int

    @property
    def missing(self) -> int:
        return self.full - self.points


class LandingCraft(Record, frozen=True, kw_only=True, tag="landing_craft"):
    """Its id is the player's."""

    territory: str


class Command(Record, frozen=True, kw_only=True, tag="command"):
    """Its id is the player's."""

    strategy_rating: int


ANNIHILATED: Moment[[Detachment]] = Moment()


def kind_of(view: View, detachment: Detachment) -> Kind:
    return BOOK(view).kinds[detachment.kind]


def on_map(view: View) -> list[Detachment]:
    return [detachment for detachment in view.all(Detachment) if detachment.territory]


def detachments_of(view: View, player: str) -> list[Detachment]:
    """Annihilated ones too."""
    return [detachment for detachment in view.all(Detachment) if detachment.owner == player]


def standing_in(view: View, territory: str) -> list[Detachment]:
    """In order of arrival."""
    return view.derived(Detachment, _by_territory).get(territory, [])


def enemies_in(view: View, player: str, territory: str) -> list[Detachment]:
    return [other for other in standing_in(view, territory) if other.owner != player]


def whose(view: View, detachment: Detachment) -> str:
    """ "Combat Force of Iron Wardens"."""
    return f"{detachment.name} of {view.name(detachment.owner)}"


def force_note(view: View, detachment: Detachment) -> Note:
    """With its points, if this seat knows them."""
    kind = kind_of(view, detachment)
    strength = view.find(Strength, detachment.id)
    facts = [] if detachment.name == kind.name else [kind.name]
    if strength:
        facts.append(f"{strength.points:,} pts")
    return Note(
        detachment.name,
        " · ".join(facts),
        aside=detachment.territory,
        icon=kind.icon,
        player=detachment.owner,
        territory=detachment.territory,
    )


def put_in(tx: Transaction, detachment: Detachment, territory: str) -> Detachment:
    turn, place = max(other.arrival for other in tx.all(Detachment))
    arrival = (tx.turn, place + 1 if turn == tx.turn else 1)
    return tx.update(
        detachment, territory=territory, came_from=detachment.territory, arrival=arrival
    )


def annihilate(tx: Transaction, detachment: Detachment, why: str) -> None:
    text = f"The {whose(tx, detachment)} was annihilated: {why}."
    tx.log(EVERYONE, text, player=detachment.owner, territory=detachment.territory, headline=True)
    tx.update(tx.get(Strength, detachment.id), points=0)
    ANNIHILATED(tx, tx.update(detachment, territory="", came_from=""))


def _by_territory(view: View) -> dict[str, list[Detachment]]:
    standing: dict[str, list[Detachment]] = {}
    for detachment in sorted(on_map(view), key=lambda each: each.arrival):
        standing.setdefault(detachment.territory, []).append(detachment)
    return standing


@module.adds(UNCLAIMABLE)
def _under_enemy_guns(view: View, player: str) -> Iterator[tuple[str, str]]:
    for other in on_map(view):
        if other.owner != player:
            yield other.territory, "Occupied: no flag goes where an enemy detachment stands."


@module.adds(NO_ENTRY)
def _absent_detachments(view: View, player: str) -> Iterator[tuple[str, str]]:
    for other in on_map(view):
        if other.owner != player and is_absent(view, other.owner):
            name = view.name(other.owner)
            yield other.territory, f"{name} is away this turn, and has a detachment there."
