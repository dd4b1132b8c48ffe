"""Who holds which territory, and what stands on it. A flag is control."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from forlorn.campaign.prompts import Place
from forlorn.campaign.records import EVERYONE, Record, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for, indexed
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.hooks import (
    ADDED_FEATURES,
    CLOSED,
    FLAG_RAISED,
    HIDDEN_FEATURES,
    NO_ENTRY,
    UNCLAIMABLE,
)


class Flag(Record, frozen=True, kw_only=True, tag="flag"):
    """Its id is the territory."""

    owner: str
    since: int


class Site(Record, frozen=True, kw_only=True, tag="site"):
    """The features of a territory, once play has changed them from the map's."""

    features: tuple[str, ...]
    without: tuple[str, ...] = ()  # of those that the club put there


class Disruption(Record, frozen=True, kw_only=True, tag="disruption"):
    """The territory scores, but gives nothing else until that turn's battles are over."""

    until: int


class Control:
    """Who holds what, all in map order. Empty ground is held by ""."""

    def __init__(self, view: View) -> None:
        self._place, held = _places(view).__getitem__, owners(view)
        self.holders = {territory: held.get(territory, "") for territory in view.map.territories}
        self.holdings: dict[str, list[str]] = {"": []}
        for territory, holder in self.holders.items():
            self.holdings.setdefault(holder, []).append(territory)

    def follow(self, territory: str, flag: Flag | None) -> None:
        if territory not in self.holders:
            return
        former, holder = self.holders[territory], flag.owner if flag else ""
        self.holders[territory] = holder
        # Copies, because a rule may be looping over the old lists.
        lost = self.holdings[former] = self.holdings[former].copy()
        del lost[bisect_left(lost, self._place(territory), key=self._place)]
        gained = self.holdings[holder] = list(self.holdings.get(holder, ()))
        insort(gained, territory, key=self._place)

    @property
    def empty(self) -> Sequence[str]:
        return self.holdings[""]


control = indexed(Flag, Control)


@common(Flag)
def owners(view: View) -> Mapping[str, str]:
    return {flag.id: flag.owner for flag in view.all(Flag)}


def owner(view: View, territory: str) -> str:
    return control(view).holders.get(territory, "")


def flags_of(view: View, player: str) -> Sequence[str]:
    return (player and control(view).holdings.get(player)) or ()


def features(view: View, territory: str) -> tuple[str, ...]:
    return featured(view).get(territory, ())


@common(Site, RuleData)
def featured(view: View) -> Mapping[str, tuple[str, ...]]:
    """The territories that have features, in map order."""
    there = {id: territory.features for id, territory in view.map.territories.items()}
    there.update((site.id, site.features) for site in view.all(Site))
    for territory, id in ADDED_FEATURES(view):
        if id not in there[territory] and id not in getattr(
            view.find(Site, territory), "without", ()
        ):
            there[territory] += (id,)
    if hidden := set(HIDDEN_FEATURES(view)):
        there = {each: tuple(id for id in ids if id not in hidden) for each, ids in there.items()}
    return {territory: features for territory, features in there.items() if features}


@common_for(Site, RuleData)
def sites_of(view: View, feature: str) -> Sequence[str]:
    return [territory for territory, there in featured(view).items() if feature in there]


def set_features(tx: Transaction, territory: str, new: Iterable[str]) -> None:
    """One that is out of play stays, unseen, in case it comes back."""
    old, hidden = tx.find(Site, territory) or tx.map.territories[territory], HIDDEN_FEATURES(tx)
    new, added = tuple(new), [id for place, id in ADDED_FEATURES(tx) if place == territory]
    kept = (*(id for id in new if id not in added), *(id for id in old.features if id in hidden))
    without = tuple(id for id in added if id not in new)
    tx.put(Site(id=territory, audience=EVERYONE, features=kept, without=without))


def is_disrupted(view: View, territory: str) -> bool:
    return view.find(Disruption, territory) is not None


def body_of(view: View, territory: str) -> str:
    return view.map.territories[territory].body


def place_name(view: View, territory: str) -> str:
    """ "Vharn (F15), Forlorn"."""
    label, body = view.map.labelled(territory), view.map.bodies[body_of(view, territory)]
    return f"{label}, {body.name}" if len(view.map.bodies) > 1 else label


def touching(view: View, player: str, territory: str) -> tuple[str, ...]:
    holders = control(view).holders
    return tuple([other for other in view.map.neighbours(territory) if holders[other] == player])


def nearest(view: View, origin: str, territories: Iterable[str]) -> list[str]:
    """Those with a path come first, by steps; then the rest, by straight line."""
    steps, among = view.map.steps(origin), list(dict.fromkeys(territories))
    far: Mapping[str, float] = {each: steps[each] for each in among if each in steps}
    far = far or {each: round(view.map.distance(origin, each), 3) for each in among}
    least = min(far.values(), default=None)
    return [each for each, distance in far.items() if distance == least]


def in_map_order(view: View, territories: Iterable[str]) -> list[str]:
    places = _places(view)
    return sorted(places.keys() & territories, key=places.__getitem__)


def out_of_bounds(view: View, player: str) -> dict[str, str]:
    """Where this player's detachments may not go, and why."""
    return dict([*NO_ENTRY(view, player), *CLOSED(view, player)])


def empty_ground(view: View, player: str) -> list[str]:
    """Every empty territory that could take this player's flag."""
    return _claimable(view, player, control(view).empty)


def empty_beside(view: View, player: str, territories: Iterable[str]) -> list[str]:
    beside = set(chain.from_iterable(map(view.map.neighbours, territories)))
    return _claimable(view, player, filter(beside.__contains__, control(view).empty))


def _claimable(view: View, player: str, empty: Iterable[str]) -> list[str]:
    barred = dict(UNCLAIMABLE(view, player))
    return [each for each in empty if each not in barred] if barred else list(empty)


def explaining(view: View, why_not: Callable[[str], str]) -> Callable[[str], str]:
    """Lets a rule's reason assume that the territory exists."""
    return lambda territory: (
        why_not(territory)
        if territory in view.map.territories
        else f"There is no {worded(view, 'territory')} “{territory[:20]}” on this map."
    )


def why_no_flag(view: View, player: str, otherwise: str) -> Callable[[str], str]:
    """Why a flag cannot be placed: the territory is not empty, or else the caller's rule."""

    def why_not(territory: str) -> str:
        if holder := owner(view, territory):
            whose = "your flag" if holder == player else f"a flag of {view.name(holder)}"
            return f"Not empty: {view.map.called(territory)} already has {whose}."
        return dict(UNCLAIMABLE(view, player)).get(territory, otherwise)

    return explaining(view, why_not)


def raise_flag(tx: Transaction, player: str, territory: str, how: str) -> None:
    """`how` finishes the log's sentence: "expanded to"."""
    former, turn = owner(tx, territory), tx.turn
    tx.put(Flag(id=territory, audience=EVERYONE, owner=player, since=turn))

    def text() -> str:
        loser = f" from {tx.name(former)}" if former else ""
        return f"{tx.name(player)} {how} {tx.map.called(territory)}{loser}."

    losers = (former,) if former else ()
    tx.log(EVERYONE, text, player=player, news_for=losers, territory=territory, headline=turn > 0)
    FLAG_RAISED(tx, player, territory, former)


@common()
def _places(view: View) -> Mapping[str, int]:
    return {territory: place for place, territory in enumerate(view.map.territories)}


def territory_field(view: View, label: str = "") -> Place:
    label = label or worded(view, "Territory")
    anywhere = list(view.map.territories)
    return Place(
        key="territory", label=label, legal=anywhere, why_not=explaining(view, lambda _: "")
    )
