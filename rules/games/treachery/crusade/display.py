"""Crusade forces on paper and in the standings."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.crusade.aftermath import COLUMNS, experience_rule
from forlorn.rules.games.treachery.crusade.cards import (
    CARDS,
    KEYWORDS,
    card_of,
    force_of,
    names_of,
    power_of,
    rank_of,
)
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.games.treachery.crusade.orders import requisitions
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.crusade_sheet import CrusadeCard, CrusadeSheet
from forlorn.rules.mechanics.display.hooks import CRUSADE_SHEETS
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.units.roster import Unit, units_of
from forlorn.rules.mechanics.words import count

_CAPTIONS: Final = ("Battles played", "Survived", "Units killed", "XP", "Crusade points")
_BLANK_CARDS: Final = 8
_MOST_FAMOUS: Final = 5

module = Module()


@module.adds(hooks.SCORES)
def _requisition_points(view: View, player: str) -> Iterator[tuple[Column, int]]:
    if CARDS(view) == "on":
        yield Column("RP", "rp"), view.total(player, "rp")


@module.adds(CRUSADE_SHEETS)
def _sheet(view: View) -> Iterator[CrusadeSheet]:
    if CARDS(view) != "on":
        return
    force, units = force_of(view, view.seat), units_of(view, view.seat)
    facts = {"Battle tally": force.battles, "Requisition points": view.total(view.seat, "rp")}
    if units:
        facts["Power"] = sum(power_of(view, unit) for unit in units)
    blank = CrusadeCard("", "", "", tuple((caption, "") for caption in _CAPTIONS))
    yield CrusadeSheet(
        heading=heading(view),
        banner=banners(view)[view.seat],
        facts=tuple((caption, f"{value:,}") for caption, value in facts.items()),
        cards=tuple(_card(view, unit) for unit in units) or (blank,) * _BLANK_CARDS,
        keywords=KEYWORDS,
        during_battle=tuple(column.label for column in COLUMNS),
        sections=(
            Section("Notes", (Note(force.notes),) if force.notes else ()),
            Section("Experience (house rule)", tuple(_experience(view))),
            Section("Requisitions (house rule)", tuple(_requisitions(view))),
        ),
    )


def _card(view: View, unit: Unit) -> CrusadeCard:
    card = card_of(view, view.seat, unit.id)
    values = card.played, card.survived, card.kills, card.experience, card.crusade_points
    facts = unit.role, f"{power_of(view, unit)} Power", rank_of(view, card)
    return CrusadeCard(
        name=names_of(view, view.seat)[unit.id],
        detail=", ".join(filter(None, facts)),
        keyword=card.keyword,
        figures=tuple(zip(_CAPTIONS, map(str, values), strict=True)),
        honours=tuple(Note(h.title, h.text, label="Relic" * h.relic) for h in card.honours),
    )


def _experience(view: View) -> Iterator[Note]:
    rules = CRUSADE_RULES(view).experience
    ranks = ", ".join(f"{rank.title} at {rank.experience}" for rank in rules.ranks[1:])
    yield Note("Earning it", experience_rule(view))
    honours = f"Each brings a Battle Honour worth 1 Crusade point, up to {rules.most_honours}."
    yield Note("Ranks", f"{ranks}. {honours}")


def _requisitions(view: View) -> Iterator[Note]:
    for each in requisitions(view).values():
        yield Note(f"{each.title}, {each.cost} RP", f"{each.text}.")


@module.adds(hooks.EPILOGUE)
def _famous_units(view: View) -> Iterator[Section]:
    units = [
        (card_of(view, player.id, unit), name, player)
        for player in view.players
        for unit, name in names_of(view, player.id).items()
    ]
    notes = (
        Note(
            f"{name} of {player.name}",
            f"{rank_of(view, card)}, with {count(card.kills, 'kill')}.",
            aside=f"{card.experience} XP",
            player=player.id,
        )
        for card, name, player in sorted(units, key=lambda each: -each[0].experience)[:_MOST_FAMOUS]
        if card.experience
    )
    yield Section("Most experienced units", tuple(notes))
