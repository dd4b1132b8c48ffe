"""Crusade forces on paper and in the standings."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.crusade.aftermath import COLUMNS, experience_rule
from forlorn.rules.games.treachery.crusade.cards import CARDS, KEYWORDS, force_of, power_of, rank_of
from forlorn.rules.games.treachery.crusade.corrections import SetCards
from forlorn.rules.games.treachery.crusade.crusade_rules import CRUSADE_RULES
from forlorn.rules.games.treachery.crusade.orders import NewOrder, requisitions
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.units.army_sheet import (
    ArmySheet,
    ForceCard,
    Goal,
    UnitCard,
    most_experienced,
)
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS, FORCE_CARDS, LIST_KEEPERS
from forlorn.rules.mechanics.units.replacing import NewList
from forlorn.rules.mechanics.units.roster import describe, units_of
from forlorn.rules.mechanics.units.service import Service, Veteran, army_of
from forlorn.rules.mechanics.words import capitalised, count

_CAPTIONS: Final = ("Battles played", "Survived", "Units killed", "XP", "Crusade points")
_BLANK_CARDS: Final = 8

module = Module()


@module.adds(hooks.SCORES)
def _requisition_points(view: View, player: str) -> Iterator[tuple[Column, int]]:
    if CARDS(view) == "on":
        yield Column("RP", "rp"), view.total(player, "rp")


@module.adds(ARMY_SHEETS)
def _sheet(view: View) -> Iterator[ArmySheet]:
    if CARDS(view) != "on":
        return
    force, units = force_of(view, view.seat), units_of(view, view.seat)
    facts = {"Battle tally": force.battles, "Requisition points": view.total(view.seat, "rp")}
    if units:
        facts["Power"] = sum(power_of(view, unit) for unit in units)
    blank = UnitCard("", figures=tuple((caption, "") for caption in _CAPTIONS))
    yield ArmySheet(
        title="Crusade cards",
        called="Crusade cards of",
        stem="crusade",
        heading=heading(view),
        banner=banners(view)[view.seat],
        facts=tuple((caption, f"{value:,}") for caption, value in facts.items()),
        units=tuple(_card(view, each) for each in army_of(view, view.seat).values())
        or (blank,) * _BLANK_CARDS,
        keywords=KEYWORDS,
        during_battle=tuple(column.label for column in COLUMNS),
        rules=(
            Section("Notes", (Note(force.notes),) if force.notes else ()),
            Section("Experience (house rule)", tuple(_experience(view))),
            Section("Requisitions (house rule)", tuple(_requisitions(view))),
        ),
    )


def _card(view: View, veteran: Veteran) -> UnitCard:
    unit, name, card = veteran
    values = card.played, card.survived, card.kills, card.xp, len(card.honours)
    facts = unit.role, f"{power_of(view, unit)} Power", rank_of(view, card)
    figures = tuple(zip(_CAPTIONS, map(str, values), strict=True))
    return UnitCard(name, ", ".join(filter(None, facts)), service=card, figures=figures)


@module.adds(LIST_KEEPERS)
def _keeper(view: View, player: str) -> Iterator[type[NewList]]:
    if CARDS(view) == "on":
        yield NewOrder


@module.adds(FORCE_CARDS)
def _order_of_battle(view: View, player: str) -> Iterator[ForceCard]:
    if CARDS(view) == "on" and (veterans := army_of(view, player).values()):
        notes = force_of(view, player).notes
        yield ForceCard(
            name="Order of Battle",
            facts=(count(len(veterans), "unit"), f"{view.total(player, 'rp')} RP"),
            size=f"{sum(power_of(view, each.unit) for each in veterans)} Power",
            units=tuple(_on_screen(view, each) for each in veterans),
            notes=(Note("Notes", notes, icon="note-text-outline"),) if notes else (),
            correction=SetCards(ORGANISER, player).id,
        )


def _on_screen(view: View, veteran: Veteran) -> UnitCard:
    unit, name, card = veteran
    experience = CRUSADE_RULES(view).experience
    rank, *higher = experience.ranks[experience.level(card.xp) :]
    return UnitCard(
        id=unit.id,
        name=name,
        detail=capitalised(", ".join(filter(None, (card.keyword, describe(unit))))),
        points=f"{power_of(view, unit)} Power",
        service=card,
        rank=rank.title,
        goal=Goal(rank.experience, higher[0].experience, higher[0].title) if higher else None,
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
    def words(card: Service) -> tuple[str, str]:
        return f"{rank_of(view, card)}, with {count(card.kills, 'kill')}.", f"{card.xp} XP"

    yield most_experienced(view, words)
