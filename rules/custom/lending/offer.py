"""What a shipped game can carry out of the one list of moments, figures, deeds and parts."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct, field

KINDS: Final = ("rules", "modifiers", "bans")
LISTED: Final = ("moment", "figure", "deed")  # what each of those is about


class Offer(Struct, frozen=True):
    """Each word is a family and an id, as in "moment.turn_ends" or "do.gain"."""

    words: frozenset[str] = frozenset()
    currencies: Mapping[str, str] = field(default_factory=dict)  # their names, by id

    def __or__(self, other: "Offer") -> "Offer":
        return Offer(self.words | other.words, {**self.currencies, **other.currencies})

    def has(self, family: str, id: str) -> bool:
        return f"{family}.{id}" in self.words

    def allows(self, family: str, id: str) -> bool:
        """For a designer's lists, which also ask about names, such as a currency's."""
        return family not in (*LISTED, "count", "is", "do") or self.has(family, id)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Of sentence."""
        kinds = zip(KINDS, LISTED, strict=True)
        return tuple(kind for kind, family in kinds if self.of(family))

    def of(self, family: str) -> list[str]:
        return sorted(
            word.partition(".")[2] for word in self.words if word.startswith(f"{family}.")
        )


def _offer(**families: str) -> Offer:
    pairs = ((family.rstrip("_"), id) for family, ids in families.items() for id in ids.split())
    return Offer(frozenset(map(".".join, pairs)))


def paying(**currencies: str) -> Offer:
    return _offer(count="currency", do="gain lose set") | Offer(currencies=currencies)


ANY_GAME: Final = _offer(
    moment="turn_begins turn_ends",
    count="turn players roll chosen_number sum behind place",
    is_="amount double absent any",
    do="roll choose_player choose_number choose remind",
)
BATTLES: Final = _offer(
    moment="battle_ends battle_won battle_lost battle_drawn",
    count="battles",
    is_="attacking defending result",
)
GROUND: Final = _offer(
    moment="territory_gained territory_claimed territory_captured territory_lost",
    count="territories distance",
    is_="holding held beside",
    do="choose_territory",
)
FEATURES: Final = _offer(is_="here", do="place remove")
CHALLENGES: Final = _offer(deed="challenge")
# With no detachments, none can be stranded by a flag that moves, or claim ground by marching.
WHOLE_ARMIES: Final = _offer(figure="army_size", deed="claim", do="take")
MARCHING: Final = _offer(figure="income speed") | paying(rp="RP")
