"""Carrying out moves. Armies that march together take one step each, and then the next."""

from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.army import (
    SUPPORT,
    Army,
    army_rules,
    enemies_in,
    existing,
    is_full,
    put_in,
    report,
    rival_at,
    scene_for,
    whose,
)
from forlorn.rules.custom.blocks.armies.exploring import explore, is_unexplored
from forlorn.rules.custom.blocks.armies.routes import Crossing, crossing
from forlorn.rules.custom.sentences.amounts import banned
from forlorn.rules.custom.sentences.effects import fire, take
from forlorn.rules.custom.sentences.scene import edges_between
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import out_of_bounds, owner


def claim(tx: Transaction, player: str, territory: str) -> None:
    """Unless it is a friend's, or an enemy is there to dispute it."""
    if is_open(tx, player, territory) and not enemies_in(tx, player, territory):
        take(tx, player, territory, "took" if owner(tx, territory) else "claimed")


def is_open(view: View, player: str, territory: str) -> bool:
    friendly = owner(view, territory) and not rival_at(view, player, territory)
    return not friendly and territory not in out_of_bounds(view, player)


class March(Step, frozen=True, tag="custom.march"):
    armies: tuple[str, ...]

    def run(self, tx: Transaction) -> None:
        for army in existing(tx, self.armies):
            if army.path and (met := _holds_up(tx, army)):
                report(tx, tx.update(army, path=()), f"was held up by {whose(tx, met)}")
        if marching := tuple(army.id for army in existing(tx, self.armies) if army.path):
            tx.then(*map(TakeStep, marching), March(marching))


def _holds_up(view: View, army: Army) -> Army | None:
    """An enemy that it has met, or one that pins it with the support that it set out to cut."""
    player = army.owner
    if army.origin:
        return next(iter(enemies_in(view, player, army.territory)), None)
    helpers = [each for each in enemies_in(view, player, army.path[0]) if each.order == SUPPORT]
    for other in view.all(Army) if helpers and army_rules(view).support == "outnumbers" else ():
        if other.path == (army.territory,) and is_friend(view, other.owner, helpers[0].owner):
            return other
    return None


class TakeStep(Step, frozen=True, tag="custom.take_step"):
    army: str

    def run(self, tx: Transaction) -> None:
        army = tx.find(Army, self.army)
        if not (army and army.path):
            return
        start, end = army.territory, army.path[0]
        head_on = (e for e in enemies_in(tx, army.owner, start) if e.came_from == end and e.origin)
        if enemy := next(head_on, None):
            met = f"was met head on by {whose(tx, enemy)}"
            report(tx, tx.update(army, path=(), bound_for=end), met)
        elif self._gets_over(tx, army, end):
            army = tx.update(put_in(tx, army, end), path=army.path[1:], origin=army.origin or start)
            report(tx, army, f"moved from {tx.map.called(start)} to {tx.map.called(end)}")
            for edge in edges_between(tx, start, end):
                fire(tx, "army_crosses", scene_for(army), edge)
            if is_unexplored(tx, end):
                explore(tx, scene_for(army))
            fire(tx, "army_enters", scene_for(army))
            rules = army_rules(tx)
            in_passing = rules.rival_ground == "open" or not owner(tx, end)
            if army.path and rules.claims == "path" and in_passing:
                claim(tx, army.owner, end)

    def _gets_over(self, tx: Transaction, army: Army, end: str) -> bool:
        over = crossing(tx, army, army.territory, end)
        if ban := banned(tx, "enter", scene_for(army, end)):  # since it was given its order
            over = Crossing(0, 0, ban)
        if over.cost and over.test > 1:
            purpose, key = (
                f"Enter {tx.map.called(end)}",
                [(f"{over.test}+", f"{over.cause}: gets in")],
            )
            subject = f"{army.id}/{end}"
            if (
                tx.roll(EVERYONE, "D6", purpose, by=army.owner, subject=subject, key=key)
                >= over.test
            ):
                return True
        elif over.cost:
            return True
        report(tx, tx.update(army, path=()), f"failed to enter {tx.map.called(end)}: {over.cause}")
        return False


class Unstack(Step, frozen=True, tag="custom.unstack"):
    """A move that was cut short can leave too many in one place. The last to come goes back."""

    def run(self, tx: Transaction) -> None:
        for army in sorted(tx.all(Army), key=lambda army: army.arrival, reverse=True):
            if army.origin and army.territory and is_full(tx, army, army.territory):
                back = tx.update(put_in(tx, army, army.origin), origin="")
                report(tx, back, f"found no room, and went back to {tx.map.called(army.origin)}")
                tx.then(self)
                return
