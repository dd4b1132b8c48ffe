"""How the campaign ends: the Spire and the escape, the last player left, or a turn limit."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Character
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.detachments.spire.artefact_rules import SPIRE_RULES
from forlorn.rules.games.detachments.spire.assaults import Conquest
from forlorn.rules.mechanics.armies.annihilation import withdraw_army
from forlorn.rules.mechanics.armies.forces import Command, in_play, is_out
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED, MISSION, NO_CARRY, STAKES
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.calendar import TURNS, PlayPhase
from forlorn.rules.mechanics.turns.hooks import DECIDED, MERITS
from forlorn.rules.mechanics.words import count

ESCAPE: Final = "escape"
_PURSUERS: Final = "forgotten"

TURN_LIMIT = Option(TURNS.name, "Turn limit (0 for none)", 12, low=0, high=TURNS.high)

module = Module(options=[TURN_LIMIT])


class DropTheStranded(Step, frozen=True, tag="spire.drop_the_stranded"):
    """After Supply, whoever still has no territory found no empty rim hex to land on."""

    def run(self, tx: Transaction) -> None:
        for player in in_play(tx):
            if not flags_of(tx, player):
                text = f"{tx.name(player)} has no territory and nowhere to land, and is out."
                tx.log(EVERYONE, text, player=player, headline=True)
                withdraw_army(tx, player)
                undeployed = Command(id=player, audience=EVERYONE, strategy_rating=0)
                tx.update(tx.find(Command, player) or undeployed, out=True)


class CallEscape(Step, frozen=True, tag="spire.escape"):
    def run(self, tx: Transaction) -> None:
        for conquest in tx.all(Conquest):
            victor, spire = conquest.id, conquest.spire
            tx.put(Character(id=_PURSUERS, audience=EVERYONE, name=SPIRE_RULES(tx).army))
            arrange(tx, draft_battle(tx, ESCAPE, "Escape", spire, victor, _PURSUERS))
            text = "The warp storms are closing in. One battle is left: the escape."
            tx.log(EVERYONE, text, player=victor, territory=spire, headline=True)
            tx.then(PlayPhase("battles"), ApplyResults())


@module.on(BATTLE_SETTLED)
def _get_away(tx: Transaction, battle: Battle) -> None:
    if battle.kind == ESCAPE:
        tx.update(tx.get(Conquest, battle.attacker), escaped=battle.winner != _PURSUERS)


@module.adds(DECIDED)
def _decided(view: View) -> Iterator[bool]:
    yield any(conquest.escaped is not None for conquest in view.all(Conquest))
    yield sum(not is_out(view, player) for player in remaining(view)) < 2


@module.adds(MERITS)
def _merits(view: View, player: str) -> tuple[int, ...]:
    conquered = view.find(Conquest, player) is not None
    return conquered, not is_out(view, player), len(flags_of(view, player))


@module.adds(hooks.SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    yield Column("Hexes"), len(flags_of(view, player))


@module.adds(hooks.REMARKS)
def _remarks(view: View, player: str) -> Iterator[str]:
    if is_out(view, player):
        yield "Out"


@module.adds(NO_CARRY)
def _no_next_turn(view: View, battle: Battle) -> Iterator[str]:
    if battle.kind == ESCAPE:
        yield "The campaign ends with the escape, so there is no next turn."


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if battle.kind == ESCAPE:
        yield Stake(battle.attacker, "fall" if winner == _PURSUERS else "get", _fate(winner))
        yield Stake(battle.attacker, "win", "the campaign either way")


def _fate(winner: str) -> str:
    return "to the warp" if winner == _PURSUERS else "off the planet"


@module.adds(MISSION)
def _mission(view: View, battle: Battle) -> Iterator[Note]:
    if battle.kind == ESCAPE:
        text = (
            "One last game, for fun: race for the landing craft before the warp storms close. "
            "Every player may join the flight, with any forces that you agree on."
        )
        yield Note("The escape", text, label="Mission", icon="run-fast")


@module.adds(hooks.EPILOGUE)
def _epilogue(view: View) -> Iterator[Section]:
    spire = SPIRE_RULES(view).spire
    for conquest in view.all(Conquest):
        fate = "got off the planet" if conquest.escaped else "was lost to the warp"
        text = f"{view.name(conquest.id)} took it after {count(view.turn, 'turn')}, and {fate}."
        yield Section("The Spire", (Note(f"{spire.place} fell", text, player=conquest.id),))
