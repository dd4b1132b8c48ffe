"""A mega battle on its sheet, on briefings and in the status command."""

from collections.abc import Iterator
from typing import Any

from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Choice
from forlorn.campaign.ruleset import Module
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.entry import report_field
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.naming import banners
from forlorn.rules.mechanics.display.sheets import Army, BattleCard, BattleSheet
from forlorn.rules.mechanics.mega_battles.battle import afterwards, finish_field, reward, to_fight
from forlorn.rules.mechanics.mega_battles.records import USUAL_WAY, MegaBattle
from forlorn.rules.mechanics.mega_battles.scenarios import ALIEN_SHIP, MEGA_RULES
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.overview import board

module = Module()


def _army(view: View, battle: MegaBattle) -> str:
    book = MEGA_RULES(view)
    return book.battles[battle.scenario].army or f"Any army of {book.points:,} points"


def _stakes(view: View, battle: MegaBattle) -> Iterator[Note]:
    yield Note("The prize", reward(view, battle), icon="trophy")
    if battle.scenario == ALIEN_SHIP:
        yield from (
            Note(each.title, each.text, icon="ufo") for each in MEGA_RULES(view).prizes.values()
        )
    text = f"No VP, and no losses. {afterwards(view)}".rstrip()
    yield Note("For everyone", text, icon="account-group")


@module.adds(hooks.SHEETS)
def _sheets(umpire: View) -> Iterator[BattleSheet]:
    view = umpire.public()
    for battle in to_fight(view):
        if battle.way != USUAL_WAY:
            continue
        rules = (
            Note(battle.title, battle.about or "Agree on its rules."),
            Note("Armies", f"{_army(view, battle)}. Features, penalties and agendas play no part."),
        )
        yield BattleSheet(
            heading=heading(view),
            number=battle.number,
            title=battle.title,
            where="",
            territory="",
            board=board(view),
            armies=tuple(Army(banners(view)[player], "Player", ()) for player in battle.players),
            ground=(Section("Mega battle", rules),),
            rolls=(),
            stakes=Section("What the result does", tuple(_stakes(view, battle))),
            result=[
                finish_field([Choice(each, view.name(each)) for each in battle.players]),
                report_field(),
            ],
        )


@module.adds(hooks.CARDS)
def _cards(view: View) -> Iterator[BattleCard]:
    for battle in to_fight(view):
        if view.seat in battle.players and battle.way == USUAL_WAY:
            rivals = listed(view.name(each) for each in battle.players if each != view.seat)
            notes = (Note(rivals, label="Against"), Note(reward(view, battle), label="Prize"))
            yield BattleCard(battle.number, battle.title, None, _army(view, battle), notes)


def _note(view: View, battle: MegaBattle) -> Note:
    names = [view.name(player) for player in battle.players]
    if battle.fought:
        text = f"{names[0]} won, ahead of {listed(names[1:])}."
        return Note(battle.title, text, player=battle.players[0])
    return Note(battle.title, f"{listed(names)}.", icon="sword-cross", tone="battle")


@module.adds(hooks.FIXTURES)
def _called(view: View) -> Iterator[Section]:
    yield Section("Mega battle", tuple(_note(view, battle) for battle in to_fight(view)))


@module.adds(hooks.EPILOGUE)
def _fought(view: View) -> Iterator[Section]:
    in_order = sorted(view.all(MegaBattle), key=lambda battle: battle.turn)
    yield Section("Mega battles", tuple(_note(view, battle) for battle in in_order))


@module.adds(hooks.BATTLE_ROWS)
def _rows(view: View) -> Iterator[dict[str, Any]]:
    for battle in view.all(MegaBattle):
        names = [view.name(player) for player in battle.players]
        yield {
            "id": battle.id,
            "turn": battle.turn,
            "number": battle.number,
            "kind": "mega",
            "territory": None,
            "attacker": None,
            "defender": None,
            "winner": names[0] if battle.fought else None,
            "result": "played" if battle.fought else None,
            "players": names,
            "title": battle.title,
            "report": battle.report,
        }
