"""A bot's armies make for ground worth taking, pick fair fights, and cover their own."""

from collections.abc import Iterable, Mapping, Sequence

from forlorn.campaign.prompts import Answer, PickPath, Prompt
from forlorn.campaign.prompts.base import open_choices
from forlorn.campaign.steps import Question
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.armies.aftermath import Retreat
from forlorn.rules.custom.blocks.armies.army import (
    SUPPORT,
    Army,
    army_rules,
    bound_to,
    standing_in,
)
from forlorn.rules.custom.blocks.armies.meeting import PickFighter, Support
from forlorn.rules.custom.blocks.armies.moving import Move
from forlorn.rules.custom.blocks.armies.mustering import Deploy
from forlorn.rules.custom.blocks.armies.routes import speed_of
from forlorn.rules.custom.sentences.effects import barred
from forlorn.rules.custom.sentences.scene import defined, friends, of_kind, standing_on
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
    beside = [t for t in view.map.neighbours(army.territory) if _battle_likely(mind, army, t)]
    if SUPPORT in orders and beside and mind.chance(0.7):
        return SUPPORT
    rests = any(rule.when in ("army_holds", "army_rests") for rule in defined(view).rules)
    if army.losses and rests and mind.chance(0.3):
        return []
    routes = {army.territory: (), **prompt.routes}
    end = mind.best(routes, lambda end: _appeal(mind, army, end, prizes))
    if end != army.territory or not orders:
        claims_path = army_rules(view).claims == "path"
        return _best_way(mind, prompt, routes[end]) if claims_path else list(routes[end])
    return mind.generator.choice(orders)


def _guesses(view: View, army: Army) -> bool:
    """Allies cannot see each other's sealed orders, though people would have talked."""
    return are_sealed(view) and bool(friends(view, army.owner))


def _bound_to(view: View, army: Army, territory: str) -> list[Army]:
    return standing_in(view, territory) if _guesses(view, army) else bound_to(view, territory)


def _own_share(view: View, army: Army, prizes: Mapping[str, float]) -> Mapping[str, float]:
    """What its side's other armies leave to it. Bots that must guess all share the ground alike."""
    side = [a for a in view.all(Army) if a.territory and is_friend(view, army.owner, a.owner)]
    if not _guesses(view, army):
        taken = {other.destination for other in side if other.id != army.id}
        return {territory: worth for territory, worth in prizes.items() if territory not in taken}
    shares: dict[str, str] = {}
    for each in sorted(side, key=lambda each: each.arrival):
        steps, speed = view.map.steps(each.territory), speed_of(view, each)
        # Ties go to what is far from the other shares, for the map's order would favour one end.
        appeal = {
            t: (round(worth - 1.2 * max(steps[t], speed), 6), _apart(view, t, shares.values()))
            for t, worth in prizes.items()
            if t in steps and t not in shares.values()
        }
        if appeal:
            shares[each.id] = max(appeal, key=appeal.__getitem__)
    return {share: prizes[share] for id, share in shares.items() if id == army.id}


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
    side, worth, shut = (player, *friends(view, player)), mind.worth, _impassable(view)
    prizes = {
        territory: 3 + 0.5 * bool(holder) + worth[territory]
        for territory, holder in control(view).holders.items()
        if holder not in side and territory not in shut and not barred(view, player, territory)
    }
    return _own_share(view, army, prizes)


def _impassable(view: View) -> set[str]:
    tiles = (id for id, tile in defined(view).tiles.items() if not tile.move_cost)
    return {each for id in tiles for each in of_kind(view, id) if id in standing_on(view, each)}


def _battle_likely(mind: Mind, army: Army, territory: str) -> bool:
    view = mind.view
    there = _bound_to(view, army, territory)
    return {is_friend(view, army.owner, each.owner) for each in there} == {True, False}


def _appeal(mind: Mind, army: Army, end: str, prizes: Mapping[str, float]) -> float:
    view, player = mind.view, army.owner
    there = [each for each in _bound_to(view, army, end) if each.id != army.id]
    if enemies := sum(not is_friend(view, player, each.owner) for each in there):
        return 5 + mind.worth[end] + 1.5 * (1 + len(there) - 2 * enemies)
    if end in prizes:
        return prizes[end]
    steps = view.map.steps(end)
    return max(
        (worth - 2.5 - 1.2 * steps[t] for t, worth in prizes.items() if t in steps), default=0
    )
