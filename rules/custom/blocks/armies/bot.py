"""A bot's armies make for ground worth taking, pick fair fights, and cover their own."""

from collections.abc import Iterable, Mapping, Sequence

from forlorn.campaign.prompts import Answer, PickPath, Prompt
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.aftermath import Retreat
from forlorn.rules.custom.blocks.armies.army import (
    ARMIES,
    SUPPORT,
    Army,
    army_rules,
    destinations,
)
from forlorn.rules.custom.blocks.armies.exploring import impassable
from forlorn.rules.custom.blocks.armies.meeting import PickFighter, Support
from forlorn.rules.custom.blocks.armies.moving import Move
from forlorn.rules.custom.blocks.armies.mustering import Deploy
from forlorn.rules.custom.blocks.armies.routes import speed_of
from forlorn.rules.custom.sentences.effects import barred, may_be_barred
from forlorn.rules.custom.sentences.scene import defined, friends
from forlorn.rules.mechanics.orders.sealing import are_sealed
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import control, owner
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


@bot.answers(Deploy, Retreat, Support, PickFighter)
def _as_suggested(step: Question, prompt: Prompt, mind: Mind) -> Answer:
    return prompt.example()


@bot.answers(Move)
def _march(step: Move, prompt: PickPath, mind: Mind) -> Answer:
    view, army = mind.view, mind.view.get(Army, step.army)
    orders, prizes = open_choices(prompt.shortcuts), _prizes(mind, army)
    expected = _expected(view, army)
    beside = (expected.get(each, ()) for each in view.map.neighbours(army.territory))
    needed = SUPPORT in orders and any(_battle_likely(view, army, there) for there in beside)
    if needed and mind.chance(0.7):
        return SUPPORT
    rests = (rule.when in ("army_holds", "army_rests") for rule in defined(view).rules)
    if army.losses and any(rests) and mind.chance(0.3):
        return []
    routes = {army.territory: (), **prompt.routes}
    end = mind.best(routes, lambda end: _appeal(mind, army, end, expected.get(end, ()), prizes))
    if end != army.territory or not orders:
        claims_path = army_rules(view).claims == "path"
        return _best_way(mind, prompt, routes[end]) if claims_path else list(routes[end])
    return mind.generator.choice(orders)


def _guesses(view: View, army: Army) -> bool:
    """Allies cannot see each other's sealed orders, though people would have talked."""
    return are_sealed(view) and bool(friends(view, army.owner))


def _expected(view: View, army: Army) -> Mapping[str, list[Army]]:
    """Who will be in each territory, as far as it can tell."""
    return ARMIES.positions(view) if _guesses(view, army) else destinations(view)


def _own_share(view: View, army: Army, prizes: Mapping[str, float]) -> Mapping[str, float]:
    """What its side's other armies leave to it. Bots that must guess all share the ground alike."""
    team = (army.owner, *friends(view, army.owner))
    side = [each for each in view.all(Army) if each.territory and each.owner in team]
    if not _guesses(view, army):
        taken = {other.destination for other in side if other.id != army.id}
        return {territory: worth for territory, worth in prizes.items() if territory not in taken}
    shares: list[str] = []
    for each in sorted(side, key=lambda each: each.arrival):
        steps, speed = view.map.steps(each.territory), speed_of(view, each)
        appeal = {
            t: round(worth - 1.2 * max(steps[t], speed), 6)
            for t, worth in prizes.items()
            if t in steps and t not in shares
        }
        most = max(appeal.values(), default=0)
        # Ties go to what is far from the other shares, for the map's order would favour one end.
        best = [t for t in appeal if appeal[t] == most]
        share = max(best, key=lambda t: _apart(view, t, shares), default="")
        if each.id == army.id:
            return {share: prizes[share]} if share else {}
        shares += [share] if share else []
    return {}


def _apart(view: View, territory: str, others: Iterable[str]) -> float:
    return round(sum(view.map.distance(territory, other) for other in others))


def _best_way(mind: Mind, prompt: PickPath, path: Sequence[str]) -> list[str]:
    """Of those that differ in a step. The one on offer favours what comes first on the map."""
    way, beside = [prompt.origin, *path], mind.view.map.neighbours
    for n in range(1, len(way) - 1):
        between = (each for each in beside(way[n - 1]) if way[n + 1] in beside(each))
        legal = [each for each in between if not prompt.fault([*way[1:n], each, *way[n + 1 :]])]
        way[n] = mind.best(legal, lambda each: mind.worth[each] * (not owner(mind.view, each)))
    return way[1:]


def _prizes(mind: Mind, army: Army) -> Mapping[str, float]:
    """The ground that it could take, less what a friend is about to."""
    view, player = mind.view, army.owner
    side, worth, shut = (player, *friends(view, player)), mind.worth, impassable(view)
    prizes = {
        territory: 3 + 0.5 * bool(holder) + worth[territory]
        for territory, holder in control(view).holders.items()
        if holder not in side and territory not in shut
    }
    if may_be_barred(view):
        prizes = {each: prizes[each] for each in prizes if not barred(view, player, each)}
    return _own_share(view, army, prizes)


def _battle_likely(view: View, army: Army, there: Iterable[Army]) -> bool:
    return len({is_friend(view, army.owner, each.owner) for each in there}) == 2


def _appeal(
    mind: Mind, army: Army, end: str, there: Sequence[Army], prizes: Mapping[str, float]
) -> float:
    view, player = mind.view, army.owner
    if there and (enemies := sum(not is_friend(view, player, each.owner) for each in there)):
        others = sum(each.id != army.id for each in there)
        return 5 + mind.worth[end] + 1.5 * (1 + others - 2 * enemies)
    if end in prizes:
        return prizes[end]
    steps = view.map.steps(end)
    return max([worth - 2.5 - 1.2 * steps[t] for t, worth in prizes.items() if t in steps] or [0])
