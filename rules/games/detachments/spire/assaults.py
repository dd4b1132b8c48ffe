"""Assaults on the holders and the Spire, whom the organiser plays."""

from collections.abc import Iterator

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.detachments.spire.artefacts import bears_both, borne_by, relic, send_home
from forlorn.rules.games.detachments.spire.lairs import Artefact, Lair, garrison, guardian
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT
from forlorn.rules.mechanics.armies.engagements import Contest, Muster, battles_of, engage, fighter
from forlorn.rules.mechanics.armies.forces import Detachment, standing_in, whose
from forlorn.rules.mechanics.battles.battle import Battle, Stake, unsettled
from forlorn.rules.mechanics.battles.hooks import (
    BATTLE_DECIDED,
    FIELDED,
    HOUSE_MISSION,
    MISSION,
    STAKES,
)
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle, foresee
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.fighting.retreats import StepBack, step_back_stake
from forlorn.rules.mechanics.fixtures.fixture_rules import BATTLE_MISSIONS
from forlorn.rules.mechanics.missions.house import shelve_house
from forlorn.rules.mechanics.movement.attacks import ASSAULT, able_in, marched_from
from forlorn.rules.mechanics.movement.hooks import AGAINST_GUARDS, ASSAULTS, BARRED

module = Module()


class Conquest(Record, frozen=True, kw_only=True, tag="conquest"):
    """The Spire has fallen. Its id is the player who took it."""

    spire: str
    escaped: bool | None = None  # None until the escape battle is over


def why_barred(view: View, lair: Lair, detachment: Detachment) -> str:
    guard = guardian(view, lair)
    if detachment.kind != COMBAT:
        return f"Guarded: only a Combat Force may attack {guard.name}."
    if not lair.artefact:
        sealed = f"Sealed: one detachment must hold both artefacts to enter {guard.place}."
        return "" if bears_both(view, detachment) else sealed
    artefact = view.get(Artefact, lair.artefact)
    if artefact.bearer:
        return f"Nothing to win: the {relic(view, artefact).name} has left {guard.place}."
    return ""


@module.adds(BARRED)
def _barred(view: View, detachment: Detachment) -> Iterator[tuple[str, str]]:
    for lair in view.all(Lair):
        if reason := why_barred(view, lair, detachment):
            yield lair.id, reason


def _draft(view: View, lair: Lair, attacker: Detachment) -> Battle:
    label = "Assault" if lair.artefact else "Final assault"
    battle = draft_battle(view, ASSAULT, label, lair.id, attacker.owner, guardian(view, lair).id)
    return replace(battle, origin=marched_from(view, attacker, lair.id))


def _in_line(view: View, lair: Lair) -> list[Detachment]:
    """Those there that have yet to attack, in order of arrival."""
    able = (each for each in able_in(view, lair.id) if not why_barred(view, lair, each))
    return [each for each in able if not battles_of(view, each)]


@module.adds(ASSAULTS)
def _due(view: View) -> Iterator[tuple[Detachment, Step]]:
    fought_over = {battle.territory for battle in unsettled(view)}
    for lair in view.all(Lair):
        if lair.id not in fought_over:
            yield from ((first, Assault(first.id)) for first in _in_line(view, lair)[:1])


class Assault(Step, frozen=True, tag="spire.assault"):
    detachment: str

    def run(self, tx: Transaction) -> None:
        attacker = tx.get(Detachment, self.detachment)
        lair, player = tx.get(Lair, attacker.territory), attacker.owner
        waiting = dict.fromkeys(each.owner for each in _in_line(tx, lair) if each.owner != player)
        tx.put(Contest(id=lair.id, audience=EVERYONE, waiting=tuple(waiting)))
        battle = _draft(tx, lair, attacker)
        text = f"{battle.title}: the {whose(tx, attacker)} attacks {tx.name(battle.defender)}."
        tx.log(EVERYONE, text, player=player, territory=lair.id)
        engage(tx, battle, player, attacker.id)
        id = f"{battle.id}/{battle.defender}"
        tx.put(Muster(id=id, audience=EVERYONE, battle=battle.id, points=garrison(tx, lair)))
        arrange(tx, battle)


@module.on(BATTLE_DECIDED)
def _aftermath(tx: Transaction, battle: Battle) -> None:
    if battle.kind != ASSAULT:
        return
    lair, player = tx.get(Lair, battle.territory), battle.attacker
    attacker, won = fighter(tx, battle, player), battle.winner == player
    assert attacker
    if won and not lair.artefact:
        tx.put(Conquest(id=player, audience=EVERYONE, spire=lair.id))
        text = f"{guardian(tx, lair).place} has fallen to {tx.name(player)}."
        tx.log(EVERYONE, text, player=player, territory=lair.id, headline=True)
        return
    if not lair.artefact and (battle.fought or battle.winner):
        for artefact in borne_by(tx, attacker):
            send_home(tx, artefact)
    # Rivals who are waiting stay for their own try, unless the prize has gone.
    for each in standing_in(tx, lair.id):
        barred = each.owner != player and why_barred(tx, lair, each)
        if barred:
            text = f"No assault for the {whose(tx, each)}. {barred}"
            tx.log(EVERYONE, text, news_for=(each.owner,), player=each.owner, territory=lair.id)
        if barred or each.owner == player:
            tx.then(StepBack(each.id))


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if battle.kind != ASSAULT:
        return
    player, final = battle.attacker, not view.get(Lair, battle.territory).artefact
    if final and winner == player:
        yield Stake(player, "win", "the campaign")
        return
    if final:
        yield Stake(player, "lose", "both artefacts to their holders")
    yield Stake(player, "step", "back") if winner == player else step_back_stake(view, battle)


def _defence(view: View, lair: Lair) -> str:
    guard = guardian(view, lair)
    return (
        f"{guard.name} fields {garrison(view, lair):,} pts (house rule), played by the organiser."
    )


@module.adds(AGAINST_GUARDS)
def _consequences(view: View, detachment: Detachment, territory: str) -> Iterator[Note]:
    if lair := view.find(Lair, territory):
        guard = guardian(view, lair)
        yield Note(f"Assault {guard.place}", _defence(view, lair), icon=guard.icon, tone="battle")
        if any(each.owner != detachment.owner for each in standing_in(view, territory)):
            yield Note("Not the first", "You get your try only if those ahead of you fail.")
        yield from foresee(view, _draft(view, lair, detachment))


@module.adds(hooks.TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    if lair := view.find(Lair, territory):
        guard = guardian(view, lair)
        rule = "Only a Combat Force may attack" if lair.artefact else "It takes both artefacts"
        text = f"{_defence(view, lair)} {rule}, and the hex is never claimed."
        yield Note(guard.place, text, label="Feature", icon=guard.icon)


@module.adds(FIELDED)
def _garrison(view: View, battle: Battle, side: str) -> Iterator[Note]:
    if battle.kind == ASSAULT and side == battle.defender:
        points = view.get(Muster, f"{battle.id}/{side}").points
        icon = guardian(view, view.get(Lair, battle.territory)).icon
        text = "Played by the organiser. Its size is a house rule."
        yield Note("The garrison", text, aside=f"{points:,} pts", icon=icon)


@module.adds(MISSION)
def _mission(view: View, battle: Battle) -> Iterator[Note]:
    if battle.kind == ASSAULT:
        lair = view.get(Lair, battle.territory)
        guard = guardian(view, lair)
        text = f"The attacker wins only by removing {guard.name} as a casualty."
        if lair.artefact:
            text = f"{guard.name} defends."
        yield Note(guard.place, text, icon=guard.icon)


shelve_house(module, "When missions are agreed", "holder", "spire")


@module.adds(HOUSE_MISSION)
def _house_mission(view: View, battle: Battle) -> Iterator[tuple[str, tuple[Note, ...]]]:
    if battle.kind == ASSAULT and BATTLE_MISSIONS(view) == "agreed":
        yield "holder" if view.get(Lair, battle.territory).artefact else "spire", ()
