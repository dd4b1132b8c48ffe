"""An artefact goes to whoever beats its bearer, is handed over in Supply, or goes home."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import Answer, Choice, Field, Select
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.detachments.spire.artefact_rules import SPIRE_RULES, Relic
from forlorn.rules.games.detachments.spire.lairs import Artefact
from forlorn.rules.mechanics.armies.engagements import fighter, is_locked, muster_of
from forlorn.rules.mechanics.armies.forces import (
    Detachment,
    are_together,
    detachments_of,
    kind_of,
    whose,
)
from forlorn.rules.mechanics.armies.hooks import ANNIHILATED
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_ARRANGED, BATTLE_FOUGHT, FIELDED, STAKES
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.economy.hooks import SUPPLIED, SUPPLY_FIELDS
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.movement.hooks import DEFENCE_COSTS

module = Module()


def relic(view: View, artefact: Artefact) -> Relic:
    return SPIRE_RULES(view).artefacts[artefact.id]


def borne_by(view: View, detachment: Detachment) -> list[Artefact]:
    return [artefact for artefact in view.all(Artefact) if artefact.bearer == detachment.id]


def bears_both(view: View, detachment: Detachment) -> bool:
    return all(artefact.bearer == detachment.id for artefact in view.all(Artefact))


def whereabouts(view: View, artefact: Artefact) -> str:
    """A territory, or "" while its bearer waits off the map."""
    bearer = view.find(Detachment, artefact.bearer)
    return bearer.territory if bearer else artefact.home


def brought_by(view: View, battle: Battle, side: str) -> list[Artefact]:
    """By that side's fighting detachment, or by a holder who has not lost theirs."""
    if fighting := fighter(view, battle, side):
        return borne_by(view, fighting)
    return [a for a in view.all(Artefact) if not a.bearer and relic(view, a).holder.id == side]


def send_home(tx: Transaction, artefact: Artefact) -> None:
    loser, named = tx.get(Detachment, artefact.bearer).owner, relic(tx, artefact)
    tx.update(artefact, bearer="")
    text = f"The {named.name} returned to {named.holder.name} at {tx.map.called(artefact.home)}."
    tx.log(EVERYONE, text, news_for=(loser,), territory=artefact.home, headline=True)


@module.on(BATTLE_ARRANGED)
def _put_on_the_sheet(tx: Transaction, battle: Battle) -> None:
    edges = dict(battle.edges)
    for side in battle.sides:
        for artefact in brought_by(tx, battle, side):
            named = relic(tx, artefact)
            edge = Edge(key=artefact.id, title=named.name, text=named.text, icon=named.icon)
            edges[side] = (*edges[side], edge)
    tx.update(tx.get(Battle, battle.id), edges=edges)


@module.adds(FIELDED)
def _with_the_reserves(view: View, battle: Battle, side: str) -> Iterator[Note]:
    muster = muster_of(view, battle, side)
    if support := muster and view.find(Detachment, muster.support):
        for artefact in borne_by(view, support):
            named = relic(view, artefact)
            text = f"If its bearer is among the stacked units. {named.text} It is not at stake."
            yield Note(named.name, text, icon=named.icon)


@module.on(BATTLE_FOUGHT)
def _pass_to_the_victor(tx: Transaction, battle: Battle) -> None:
    """Before losses are taken, so that a bearer who is wiped out has still been beaten."""
    victor = fighter(tx, battle, battle.winner)
    if not victor or not victor.territory:
        return
    for artefact in brought_by(tx, battle, battle.loser):
        tx.update(artefact, bearer=victor.id)
        name, loser = relic(tx, artefact).name, tx.name(battle.loser)
        text = f"The {whose(tx, victor)} took the {name} from {loser}."
        here, sides = battle.territory, battle.sides
        tx.log(EVERYONE, text, player=victor.owner, news_for=sides, territory=here, headline=True)


@module.on(ANNIHILATED)
def _lost_with_its_bearer(tx: Transaction, detachment: Detachment) -> None:
    for artefact in borne_by(tx, detachment):
        send_home(tx, artefact)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if winner in (player.id for player in view.players):
        for artefact in brought_by(view, battle, battle.opponent(winner)):
            yield Stake(winner, "take", f"the {relic(view, artefact).name}")


@module.adds(DEFENCE_COSTS)
def _at_risk(view: View, detachment: Detachment) -> Iterator[str]:
    return (f"risks the {relic(view, each).name}" for each in borne_by(view, detachment))


def held_by(view: View, player: str) -> Iterator[tuple[Artefact, Detachment]]:
    for artefact in view.all(Artefact):
        if (bearer := view.find(Detachment, artefact.bearer)) and bearer.owner == player:
            yield artefact, bearer


def hand_over_key(artefact: Artefact) -> str:
    return f"bearer_of_{artefact.id}"


@module.adds(SUPPLY_FIELDS)
def _hand_overs(view: View, player: str) -> Iterator[Field]:
    def why_not(bearer: Detachment, other: Detachment) -> str:
        if other != bearer and (is_locked(view, bearer) or is_locked(view, other)):
            return "A carried-over battle keeps its detachments as they are."
        return "" if are_together(view, bearer, other) else "Too far: it must be within one hex."

    for artefact, bearer in held_by(view, player):
        choices = [
            Choice(
                each.id,
                f"{each.name} at {view.map.called(each.territory)}",
                blocked=why_not(bearer, each),
                icon=kind_of(view, each).icon,
            )
            for each in detachments_of(view, player)
            if each.territory
        ]
        yield Select(
            key=hand_over_key(artefact),
            label=f"The {relic(view, artefact).name} goes with",
            group="Artefacts",
            choices=choices,
            default=bearer.id,
        )


@module.on(SUPPLIED)
def _hand_over(tx: Transaction, player: str, answer: Answer) -> None:
    for artefact, bearer in held_by(tx, player):
        if (taker := tx.get(Detachment, answer[hand_over_key(artefact)])) != bearer:
            tx.update(artefact, bearer=taker.id)
            text = f"The {relic(tx, artefact).name} was handed to the {whose(tx, taker)}."
            tx.log(EVERYONE, text, player=player, territory=taker.territory, headline=True)


def _note(view: View, artefact: Artefact) -> Note:
    named, bearer = relic(view, artefact), view.find(Detachment, artefact.bearer)
    holder = f"the {whose(view, bearer)}" if bearer else named.holder.name
    here = whereabouts(view, artefact)
    return Note(
        named.name,
        f"With {holder}.",
        aside=view.map.labelled(here),
        icon=named.icon,
        territory=here,
    )


@module.adds(hooks.NOTICES)
@module.adds(hooks.BRIEFING_SECTIONS)
def _where_they_are(view: View) -> Iterator[Section]:
    yield Section("The artefacts", tuple(_note(view, each) for each in view.all(Artefact)))


@module.adds(hooks.STANDING_NOTES)
def _benefits(view: View) -> Iterator[Note]:
    for artefact, bearer in held_by(view, view.seat):
        named = relic(view, artefact)
        text = f"With your {bearer.name}. {named.text}"
        yield Note(named.name, text, aside="While held", icon=named.icon, tone="good")


@module.adds(hooks.PROSPECTS)
@module.adds(hooks.TERRITORY_NOTES)
def _lying_there(view: View, territory: str) -> Iterator[Note]:
    for artefact in view.all(Artefact):
        if whereabouts(view, artefact) == territory:
            note = _note(view, artefact)
            text = f"{note.text} {relic(view, artefact).text}"
            yield Note(note.title, text, label="Artefact", icon=note.icon)


@module.adds(hooks.MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    for artefact in view.all(Artefact):
        if here := whereabouts(view, artefact):
            named = relic(view, artefact)
            yield here, Symbol(named.name, named.icon)
