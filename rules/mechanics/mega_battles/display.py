"""A mega battle on its sheet, on briefings and in the status command."""

from collections.abc import Iterable, Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Choice
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.battles.entry import report_field
from forlorn.rules.mechanics.battles.hooks import OWN_RULES
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import Army, OwnRules
from forlorn.rules.mechanics.mega_battles import free_for_all
from forlorn.rules.mechanics.mega_battles.battle import (
    afterwards,
    army_for,
    finish_field,
    placed,
    reward,
)
from forlorn.rules.mechanics.mega_battles.records import MEGA, USUAL_WAY, MegaTerms
from forlorn.rules.mechanics.mega_battles.scenarios import ALIEN_SHIP, MEGA_RULES
from forlorn.rules.mechanics.missions.scenario import shelve
from forlorn.rules.mechanics.words import listed

module = Module()
shelve(module, free_for_all.shelf)


def _stakes(view: View, terms: MegaTerms) -> Iterator[Note]:
    yield Note("The prize", reward(view, terms), icon="trophy")
    if terms.scenario == ALIEN_SHIP:
        yield from (
            Note(each.title, each.text, icon="ufo") for each in MEGA_RULES(view).prizes.values()
        )
    text = f"No VP, and no losses. {afterwards(view)}".rstrip()
    yield Note("For everyone", text, icon="account-group")


@module.adds(OWN_RULES)
def _usual_rules(view: View, battle: Battle) -> Iterator[OwnRules]:
    if battle.way != USUAL_WAY:
        return
    terms = view.get(MegaTerms, battle.id)
    rules = (
        Note(terms.title, terms.about),
        Note("Armies", f"{army_for(view, terms)}. Features, penalties and agendas play no part."),
    )
    players = [Choice(each, view.name(each)) for each in battle.sides]
    mission, diagram = free_for_all.as_the_club_plays(view, len(players))
    yield OwnRules(
        title=terms.title,
        armies=tuple(Army(banners(view)[player], "Player", ()) for player in battle.sides),
        ground=(Section(battle.label, rules), mission),
        diagram=diagram,
        stakes=tuple(_stakes(view, terms)),
        result=[finish_field(players), report_field()],
        card_title=terms.title,
        size=army_for(view, terms),
        card_notes=(Note(reward(view, terms), label="Prize"),),
    )


def _notes(view: View, battles: Iterable[Battle]) -> Iterator[Note]:
    for battle in (each for each in battles if each.kind == MEGA):
        title = view.get(MegaTerms, battle.id).title
        if battle.stage == "settled":
            yield Note(title, f"{placed(view, battle)}.", player=battle.winner)
        else:
            players = listed(map(view.name, battle.sides))
            yield Note(title, f"{players}.", icon="sword-cross", tone="battle")


@module.adds(hooks.FIXTURES)
def _called(view: View) -> Iterator[Section]:
    yield Section("Mega battle", tuple(_notes(view, view.all(Battle))))


@module.adds(hooks.EPILOGUE)
def _fought(view: View) -> Iterator[Section]:
    yield Section("Mega battles", tuple(_notes(view, battles_since(view))))


@module.adds(hooks.BATTLE_FACTS)
def _titles(view: View) -> Iterator[tuple[str, str, str]]:
    return ((terms.id, "title", terms.title) for terms in view.all(MegaTerms))
