"""When all have moved: lone Combat Forces take ground, and enemies who share it fight."""

from collections.abc import Iterator
from typing import Final

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT
from forlorn.rules.mechanics.armies.engagements import Contest, battles_of
from forlorn.rules.mechanics.armies.forces import Detachment, enemies_in, on_map, whose
from forlorn.rules.mechanics.battles.battle import unsettled
from forlorn.rules.mechanics.battles.results import ApplyResults
from forlorn.rules.mechanics.movement.attacks import ASSAULT, LABELS, NameAttacker, able_in
from forlorn.rules.mechanics.movement.hooks import ASSAULTS, GUARDED
from forlorn.rules.mechanics.territory.control import in_map_order, out_of_bounds, owner, raise_flag
from forlorn.rules.mechanics.turns.attendance import away_reason, is_absent
from forlorn.rules.mechanics.turns.calendar import PlayPhase


def _sides(view: View, territory: str) -> list[str]:
    """The owner defends, or else whoever was there first. The rest attack in order of arrival."""
    players = dict.fromkeys(each.owner for each in able_in(view, territory))
    return sorted(players, key=lambda player: player != owner(view, territory))


def defender_of(view: View, territory: str, *, arriving: str) -> str:
    """Who would defend it if this player marched in now."""
    return (
        arriving if arriving == owner(view, territory) else [*_sides(view, territory), arriving][0]
    )


class SettleMovement(Step, frozen=True, tag="detachments.settle_movement"):
    def run(self, tx: Transaction) -> None:
        for detachment in sorted(on_map(tx), key=lambda each: each.arrival):
            if detachment.kind == COMBAT:
                tx.then(Claim(detachment.id))
        tx.then(FindBattles())


class Claim(Step, frozen=True, tag="detachments.claim"):
    detachment: str
    how: str = "marched in unopposed and took"

    def run(self, tx: Transaction) -> None:
        detachment = tx.get(Detachment, self.detachment)
        player, here = detachment.owner, detachment.territory
        if (
            detachment not in able_in(tx, here)
            or owner(tx, here) == player
            or enemies_in(tx, player, here)
            or here in GUARDED(tx)
        ):
            return
        if barred := out_of_bounds(tx, player).get(here):
            text = f"The {whose(tx, detachment)} cannot take {tx.map.called(here)}. {barred}"
            tx.log(EVERYONE, text, player=player, territory=here)
        else:
            raise_flag(tx, player, here, self.how)


class FindBattles(Step, frozen=True, tag="detachments.find_battles"):
    def run(self, tx: Transaction) -> None:
        for territory in in_map_order(tx, (each.territory for each in on_map(tx))):
            attackers = _attackers(tx, territory)
            if attackers and is_absent(tx, holder := owner(tx, territory)):
                text = f"No battle at {tx.map.called(territory)}. {away_reason(tx, holder)}"
                tx.log(EVERYONE, text, territory=territory)
            elif attackers:
                tx.put(Contest(id=territory, audience=EVERYONE, waiting=tuple(attackers)))
                for player in attackers[1:]:
                    place = tx.map.called(territory)
                    text = f"{tx.name(player)} will fight whoever remains at {place}."
                    tx.log(EVERYONE, text, player=player, territory=territory, headline=True)
        _call_next_attackers(tx)


def _attackers(view: View, territory: str) -> list[str]:
    """All but the defender. Where a battle was carried over, those who wait for its result."""
    sides = [] if territory in GUARDED(view) else _sides(view, territory)
    carried = next((each for each in unsettled(view) if each.territory == territory), None)
    if carried is None:
        return sides[1:]
    if carried.kind not in LABELS:
        return []
    return [player for player in sides if player not in (*carried.sides, owner(view, territory))]


def _victors(view: View, territory: str) -> Iterator[Detachment]:
    """Combat Forces that won here, though a further enemy may have kept their flag down."""
    for each in able_in(view, territory):
        if each.kind == COMBAT and any(b.winner == each.owner for b in battles_of(view, each)):
            yield each


def _call_next_attackers(tx: Transaction) -> bool:
    """Start the next battle in every contested territory. Says whether there is any."""
    taken = {*(battle.territory for battle in unsettled(tx)), *GUARDED(tx)}
    attacks = [(attacker.arrival, step) for attacker, step in ASSAULTS(tx)]
    for contest in tx.all(Contest):
        territory, sides = contest.id, _sides(tx, contest.id)
        if territory in taken:
            continue
        attackers = [player for player in contest.waiting if player in sides]
        defenders = [player for player in sides if player not in attackers]
        if attackers and not defenders:
            defenders.append(attackers.pop(0))
            if not attackers:
                tx.then(*(Claim(d.id) for d in able_in(tx, territory) if d.kind == COMBAT))
        if attackers:
            tx.update(contest, waiting=tuple(attackers[1:]))
            arrival = next(d.arrival for d in able_in(tx, territory) if d.owner == attackers[0])
            attacks.append((arrival, NameAttacker(attackers[0], territory, defenders[0])))
        else:
            tx.delete(contest)
            tx.then(*(Claim(d.id, "held on and took") for d in _victors(tx, territory)))
    tx.then(*(step for _, step in sorted(attacks, key=lambda attack: attack[0])))
    return bool(attacks)


class FightOn(Step, frozen=True, tag="detachments.fight_on"):
    """Further attackers fight whoever remains, so the Battles phase opens again."""

    def run(self, tx: Transaction) -> None:
        if _call_next_attackers(tx):
            tx.log(EVERYONE, "Further attackers are waiting, so there are more battles to play.")
            tx.then(PlayPhase("battles"), ResumeResults())
        else:
            tx.clear(Contest)


class ResumeResults(Step, frozen=True, tag="detachments.resume_results"):
    def run(self, tx: Transaction) -> None:
        tx.update(tx.clock, phase="results")
        tx.then(*APPLY_INVASIONS)


APPLY_INVASIONS: Final = (ApplyResults((*LABELS, ASSAULT)), FightOn())
