"""What both ways of deploying share: kinds, names and places, and putting the army on the map."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from forlorn.campaign.prompts import Answer, Choice, Field, Number, Place, Select, Text
from forlorn.campaign.records import EVERYONE, only
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import (
    COMBAT,
    DETACHMENT_RULES,
    OCCUPATION,
    RECON,
)
from forlorn.rules.mechanics.armies.forces import (
    Command,
    Detachment,
    LandingCraft,
    Squad,
    Strength,
    detachments_of,
)
from forlorn.rules.mechanics.territory.control import explaining, flags_of
from forlorn.rules.mechanics.units.roster import Roster, Unit, labels
from forlorn.rules.mechanics.words import listed

# An unconventional army fields a second Combat or Reconnaissance Force in the last slot.
SLOTS = (COMBAT, RECON, OCCUPATION)
_PLACE_KEYS = {**{slot: f"{slot}_territory" for slot in SLOTS}, "craft": "craft"}


def kinds_in(answer: Mapping[str, Answer]) -> tuple[str, ...]:
    return COMBAT, RECON, answer.get("third_kind", OCCUPATION)


def place_field(view: View, player: str, piece: str, label: str, group: str) -> Iterator[Field]:
    """For a slot or "craft". With a single territory there is nothing to ask."""
    flags = flags_of(view, player)
    if len(flags) > 1:
        yield Place(
            key=_PLACE_KEYS[piece],
            label=label,
            group=group,
            legal=flags,
            why_not=explaining(view, lambda _: "Not yours: you deploy on your own territory."),
            default=flags[list(_PLACE_KEYS).index(piece) % len(flags)],
        )


def third_kind_field(view: View) -> Select:
    kinds = DETACHMENT_RULES(view).kinds
    return Select(
        key="third_kind",
        label="The third detachment",
        help="An unconventional army need not field an Occupation Force.",
        choices=[Choice(id, kinds[id].name, icon=kinds[id].icon) for id in SLOTS],
        default=OCCUPATION,
    )


def name_fields(view: View, group: str) -> Iterator[Field]:
    for slot in SLOTS:
        label = f"Name of the {DETACHMENT_RULES(view).kinds[slot].name}"
        yield Text(key=f"{slot}_name", label=label, group=group, folded=True, longest=40)
    yield Number(
        key="strategy_rating",
        label="Strategy rating",
        help="Added to your roll for the order of movement. Everyone sees it.",
        group=group,
        folded=True,
        high=5,
    )


def usual_name(view: View, kind: str, number: int) -> str:
    """Of a player's first detachment, their second, and so on."""
    name = DETACHMENT_RULES(view).kinds[kind].name
    if number > len(SLOTS):
        return f"{number}th {name}"
    return name if kind == SLOTS[number - 1] else f"Second {name}"


def fresh_strength(view: View, detachment: Detachment, size: int | Sequence[Unit]) -> Strength:
    """From points, or from units of its owner's roster."""
    points = size if isinstance(size, int) else 0
    strength = Strength(
        id=detachment.id, audience=only(detachment.owner), points=points, full=points
    )
    if isinstance(size, int):
        return strength
    names = labels(view.get(Roster, detachment.owner).units)
    return strength.of(Squad(replace(unit, name=names[unit.id]), unit.models) for unit in size)


def land(
    tx: Transaction, player: str, answer: Answer, sizes: Sequence[int | Sequence[Unit]]
) -> None:
    places = {piece: answer.get(key, flags_of(tx, player)[0]) for piece, key in _PLACE_KEYS.items()}
    for number, (slot, kind, size) in enumerate(
        zip(SLOTS, kinds_in(answer), sizes, strict=True), 1
    ):
        detachment = Detachment(
            id=f"{player}/{number}",
            audience=EVERYONE,
            owner=player,
            kind=kind,
            name=answer[f"{slot}_name"] or usual_name(tx, kind, number),
            territory=places[slot],
        )
        tx.put(detachment)
        tx.put(fresh_strength(tx, detachment, size))
    rating, by_unit = answer["strategy_rating"], tx.find(Roster, player) is not None
    tx.put(LandingCraft(id=player, audience=EVERYONE, territory=places["craft"]))
    tx.put(Command(id=player, audience=EVERYONE, strategy_rating=rating, by_unit=by_unit))
    deployed = listed(
        f"{each.name} at {tx.map.called(each.territory)}" for each in detachments_of(tx, player)
    )
    tx.log(EVERYONE, f"{tx.name(player)} deployed: {deployed}.", player=player)
