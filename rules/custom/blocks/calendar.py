"""The Calendar block, and the moments that the mechanics bring."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Player
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.blocks.ending import Judge
from forlorn.rules.custom.blocks.states import ExpireStates
from forlorn.rules.custom.sentences.effects import fire
from forlorn.rules.custom.sentences.scene import (
    Graded,
    Scene,
    defined,
    in_season,
    said,
    scene_of,
    season_of,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import OpenBattles
from forlorn.rules.mechanics.battles.hooks import BATTLE_ARRANGED, BATTLE_FOUGHT
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.display.hooks import NOTICES
from forlorn.rules.mechanics.fixtures.fixing import FixFixtures
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import EndTurn, PlayPhase

module = Module()


class Begun(Record, frozen=True, kw_only=True, tag="custom.begun"):
    """The latest turn whose attendance has been taken."""

    turn: int


class Announce(Step, frozen=True, tag="custom.moment"):
    """A moment that comes for every player."""

    moment: str
    of: str = ""

    def run(self, tx: Transaction) -> None:
        for player in remaining(tx):
            fire(tx, self.moment, Scene(player), self.of)


class OpenTurn(Step, frozen=True, tag="custom.open_turn"):
    def run(self, tx: Transaction) -> None:
        tx.put(Begun(id="", audience=EVERYONE, turn=tx.turn))
        definition = defined(tx)
        season = season_of(definition, tx.turn)
        if season and (tx.turn == 1 or season != season_of(definition, tx.turn - 1)):
            tx.log(EVERYONE, f"{definition.calendar.seasons[season].name} began.", headline=True)
            tx.then(Announce("season_begins", season))
        tx.then(Announce("turn_begins"))


class PlayPhases(Step, frozen=True, tag="custom.phases"):
    """They are read only now, because the definition may change until attendance is taken."""

    def run(self, tx: Transaction) -> None:
        phases = defined(tx).calendar.phases
        tx.then(*(PlayPhase(phase.key) for phase in phases if in_season(tx, phase.seasons)))
        tx.then(Announce("turn_ends"), ExpireStates(), Judge(), EndTurn())


@module.on(FLAG_RAISED)
def ground_gained(tx: Transaction, player: str, territory: str, former: str) -> None:
    if tx.turn:
        scene = Scene(player, territory, former)
        fire(tx, "territory_gained", scene)
        fire(tx, "territory_captured" if former else "territory_claimed", scene)
        if former:
            fire(tx, "territory_lost", Scene(former, territory, player))


@module.on(BATTLE_ARRANGED)
def _battle_arranged(tx: Transaction, battle: Battle) -> None:
    for side in battle.sides:
        fire(tx, "battle_arranged", scene_of(battle, side, tx))


@module.on(BATTLE_FOUGHT)
def battle_fought(tx: Transaction, battle: Battle) -> None:
    """Before the map changes, so that a sentence can ask who held the ground."""
    graded = tx.find(Graded, battle.id)
    players = [side for side in battle.sides if tx.find(Player, side)]  # and no garrison
    for side in players if battle.result and battle.result.how != "void" else ():
        scene = scene_of(battle, side, tx)
        outcome = "drawn" if not battle.winner else "won" if side == battle.winner else "lost"
        fire(tx, f"battle_{outcome}", scene, graded.grade if graded else "")
        fire(tx, "battle_ends", scene)


@module.adds(NOTICES)
def _season(view: View) -> Iterator[Section]:
    definition = defined(view)
    if (season := season_of(definition, view.turn)) and not view.clock.finished:
        seasons, after = definition.calendar.seasons, season_of(definition, view.turn + 1)
        next_up = f"{said(view, 'Next <turn>')}: {seasons[after].name}." if after != season else ""
        yield Section("Season", (Note(seasons[season].name, next_up, icon="calendar"),))


BLOCK = Assembly(
    modules=(module,),
    phases={
        "battles": lambda it: (*([FixFixtures()] if it.battles.games_each else []), OpenBattles()),
        "results": lambda _: (ApplyResults(),),
    },
)
