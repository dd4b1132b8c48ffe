"""What the result of an invasion, raid, sabotage or recon mission does."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, RECON
from forlorn.rules.mechanics.armies.engagements import fighter
from forlorn.rules.mechanics.armies.forces import standing_in
from forlorn.rules.mechanics.battles.battle import Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, STAKES
from forlorn.rules.mechanics.economy.income import Plunder
from forlorn.rules.mechanics.fighting.retreats import (
    FallBack,
    Retreat,
    StepBack,
    havens,
    step_back_stake,
)
from forlorn.rules.mechanics.movement.attacks import (
    INVASION,
    LABELS,
    RAID,
    RECON_MISSION,
    SABOTAGE,
    sabotage_targets,
)
from forlorn.rules.mechanics.scouting.exploration import Survey, resource_in, survey_note
from forlorn.rules.mechanics.territory.control import explaining, flags_of, owner, raise_flag

module = Module()


@module.on(BATTLE_DECIDED)
def _aftermath(tx: Transaction, battle: Battle) -> None:
    if battle.kind not in LABELS:
        return
    here, winner = battle.territory, battle.winner
    if not winner:
        attacker = fighter(tx, battle, battle.attacker)
        if attacker and attacker.territory == here:
            tx.then(StepBack(attacker.id))
        return

    victor, beaten = fighter(tx, battle, winner), fighter(tx, battle, battle.loser)
    assert victor and beaten
    tx.then(Retreat(beaten.id, here, beaten=True))
    if victor.kind == COMBAT and victor.territory == here and owner(tx, here) != winner:
        tx.then(*(Retreat(d.id, here) for d in standing_in(tx, here) if d.owner == battle.loser))
        if owner(tx, here) or not _third_parties(tx, battle):
            raise_flag(tx, winner, here, "captured")
        else:
            text = f"No flag goes up at {tx.map.called(here)} while another enemy stands there."
            tx.log(EVERYONE, text, player=winner, territory=here)
    if winner == battle.attacker and battle.kind == RAID and owner(tx, here) not in ("", winner):
        tx.put(Plunder(id=here, audience=EVERYONE, raider=winner))
        text = f"{tx.map.called(here)} will pay its RP to {tx.name(winner)} in the next Supply."
        robbed = (owner(tx, here),)
        tx.log(EVERYONE, text, player=winner, news_for=robbed, territory=here, headline=True)
    elif winner == battle.attacker and battle.kind == RAID:
        text = f"The raid took no RP: no rival holds {tx.map.called(here)}."
        tx.log(EVERYONE, text, player=winner, territory=here)
    if winner == battle.attacker and battle.kind == SABOTAGE:
        tx.then(Sabotage(winner, battle.id))
    if victor.kind == RECON and victor.territory == here and owner(tx, here) != winner:
        tx.then(FallBack(winner, victor.id, optional=True))


def _third_parties(view: View, battle: Battle) -> bool:
    """While they stand on unclaimed ground, no flag goes up there."""
    return any(each.owner not in battle.sides for each in standing_in(view, battle.territory))


class Sabotage(Question, frozen=True, tag="detachments.sabotage"):
    battle: str

    def ask(self, view: View) -> PickTerritory:
        battle = view.get(Battle, self.battle)
        rich = sabotage_targets(view, battle.defender, battle.territory)
        # A player who may have had one of these in mind is asked even of a single target.
        beyond = {f for f in flags_of(view, battle.defender) if resource_in(view, f)} - {*rich}
        rule = f"Choose one resource of {view.name(battle.defender)} on this world to destroy."
        return PickTerritory(
            title="Sabotage a resource",
            text=rule,
            topic="Raids and sabotage",
            legal=rich,
            merit=lambda territory: resource_in(view, territory),
            why_not=explaining(view, lambda _: f"No target there. {rule}"),
            decline="" if rich and not beyond else "Destroy nothing",
            confirm="Destroy it",
            preview=lambda territory: filter(
                None, [territory and survey_note(view, view.get(Survey, territory))]
            ),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer is None:
            why = "they declined" if self.ask(tx).legal else "none is left on that world"
            text = f"{tx.name(self.actor)} destroyed no resource: {why}."
            tx.log(EVERYONE, text, player=self.actor, news_for=(self.actor,))
            return
        tx.update(tx.get(Survey, answer), resource=0)
        text = f"{tx.name(self.actor)} destroyed the resource at {tx.map.called(answer)}."
        victim = (owner(tx, answer),)
        tx.log(EVERYONE, text, player=self.actor, news_for=victim, territory=answer, headline=True)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if battle.kind not in LABELS:
        return
    here, attacks = battle.territory, winner == battle.attacker
    if not winner:
        yield step_back_stake(view, battle)
        return
    loser = battle.opponent(winner)
    victor, beaten = fighter(view, battle, winner), fighter(view, battle, loser)
    # Before the battle is arranged, only its kind says who attacks.
    takes_ground = victor.kind == COMBAT if victor else attacks and battle.kind == INVASION
    if takes_ground and owner(view, here) != winner:
        contested = not owner(view, here) and _third_parties(view, battle)
        when = " once no enemy is left there" if contested else ""
        yield Stake(winner, "take", view.map.called(here) + when)
    if attacks and battle.kind == RAID and owner(view, here):
        yield Stake(winner, "get", f"the RP of {view.map.called(here)} next Supply")
    if attacks and battle.kind == SABOTAGE:
        yield Stake(winner, "destroy", "a resource")
    scouts_lose = battle.kind == RECON_MISSION or (not attacks and battle.kind != INVASION)
    if beaten and beaten.territory and not havens(view, beaten):
        yield Stake(loser, "face", "annihilation, having nowhere to retreat")
    elif beaten.kind == RECON if beaten else scouts_lose:
        yield Stake(loser, "retreat", "(annihilated on a D6 roll of 1)")
    else:
        yield Stake(loser, "retreat")
