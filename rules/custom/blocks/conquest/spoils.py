"""The ground that the winner of a challenge takes."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.conquest.attempts import Try, reach_of, taking
from forlorn.rules.custom.sentences.effects import barred, fire, take
from forlorn.rules.custom.sentences.scene import defined, said
from forlorn.rules.mechanics.battles.battle import CHALLENGE, RIVAL_CLAIMS, Battle, Stake, rivals_of
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, STAKES
from forlorn.rules.mechanics.battles.results import is_held_over
from forlorn.rules.mechanics.expansion.placing import pick_ground
from forlorn.rules.mechanics.territory.control import (
    flags_of,
    owner,
)
from forlorn.rules.mechanics.turns.attendance import has_left

module = Module()


def _spoils(view: View, battle: Battle, winner: str) -> tuple[str, bool]:
    """The territory that this winner would take, or else whether they would pick one."""
    results, stake = defined(view).results, battle.territory
    if battle.kind not in (CHALLENGE, RIVAL_CLAIMS) or not winner or has_left(view, winner):
        return "", False
    rule = results.defender_wins if battle.defends(winner) else results.attacker_wins
    if stake and not owner(view, stake):
        # Unheld ground goes to whoever wins it.
        return stake if results.attacker_wins != "nothing" else "", False
    if rule == "takes_origin":
        stake = "" if battle.sides[2:] else battle.origin
    still_theirs = rule.startswith("takes") and owner(view, stake) in battle.rivals(winner)
    return stake if still_theirs else "", rule == "picks_territory"


def _capture_roll(view: View, player: str, territory: str) -> Try:
    attempt = defined(view).results.capture if owner(view, territory) else None
    return Try(view, attempt, "capture_roll", taking(view, player, territory))


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    territory, picks = _spoils(view, battle, winner)
    if territory and not barred(view, winner, territory):
        roll = _capture_roll(view, winner, territory)
        odds = f" with {roll.in_words}" if roll.needs else ""
        yield Stake(winner, "take", view.map.called(territory) + odds)
    elif picks:
        verb = "may roll" if defined(view).results.capture else "may take"
        one = said(view, f"{'for ' * (verb == 'may roll')}a <territory> of ")
        yield Stake(winner, verb, f"{one}{rivals_of(view, battle, winner)}")
    if winner and defined(view).expansion.from_beaten:
        ground = said(view, "into the <territories> of ")
        yield Stake(winner, "may expand", f"{ground}{rivals_of(view, battle, winner)}")


@module.on(BATTLE_DECIDED)
def _award(tx: Transaction, battle: Battle) -> None:
    territory, picks = _spoils(tx, battle, battle.winner)
    if territory:
        tx.then(Capture(battle.winner, territory))
    elif picks:
        tx.then(PickSpoils(battle.winner, battle.id))


class Capture(Step, frozen=True, tag="custom.capture"):
    player: str
    territory: str

    def run(self, tx: Transaction) -> None:
        player, territory = self.player, self.territory
        scene, roll = taking(tx, player, territory), _capture_roll(tx, player, territory)
        banned = barred(tx, player, territory)  # there is no roll, and `take` says why
        if banned or roll.succeeds(tx):
            take(tx, player, territory, "took")
        if roll.dice and not banned:
            fire(tx, "capture_tried", scene)


class PickSpoils(Question, frozen=True, tag="custom.pick_spoils"):
    battle: str

    def ask(self, view: View) -> PickTerritory | None:
        battle, player = view.get(Battle, self.battle), self.actor
        losers, names = battle.rivals(player), rivals_of(view, battle, player)
        locked = {each.territory for each in view.all(Battle) if is_held_over(each)}
        reach = reach_of(view, player, defined(view).results.reach)

        def fault(territory: str) -> str:
            if owner(view, territory) not in losers:
                return f"It is not held by {names}."
            if territory in locked:
                return "A carried-over battle waits there."
            if ban := barred(view, player, territory):
                return f"Not allowed: {ban}."
            return reach.too_far(territory)

        if not (legal := [t for loser in losers for t in flags_of(view, loser) if not fault(t)]):
            return None
        return pick_ground(
            view,
            legal,
            fault,
            title=said(view, "Pick a <territory> for your win"),
            text=f"You beat {names} in battle {battle.number}.",
            topic="Results",
            confirm="Take it",
            decline="None",
            terms=lambda territory: _capture_roll(view, player, territory).notes(),
            drawback=lambda territory: _capture_roll(view, player, territory).needs,
        )

    def why_skipped(self, view: View) -> str:
        return f"The win left {view.name(self.actor)} {said(view, 'no <territory>')} to take."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        if answer:
            tx.then(Capture(self.actor, answer))
        else:
            tx.log(EVERYONE, f"{tx.name(self.actor)} took nothing for the win.", player=self.actor)
