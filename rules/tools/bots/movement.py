"""Bots with detachments push outwards, and come to the rescue."""

from collections.abc import Callable

from forlorn.campaign.prompts import Answer, Choose, PickPath
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, OCCUPATION, RECON
from forlorn.rules.mechanics.armies.forces import (
    DETACHMENTS,
    Detachment,
    Strength,
    enemies_in,
    standing_in,
)
from forlorn.rules.mechanics.movement.attacks import NameAttacker, NameDefender
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.scouting.exploration import is_unexplored, resource_in
from forlorn.rules.mechanics.scouting.intelligence import known_points
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import control, owner
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


@bot.answers(Move)
def march(
    step: Move, prompt: PickPath, mind: Mind, pull: Callable[[str], float] = lambda _: 0
) -> Answer:
    """`pull` is what else it is worth to end the move in a territory."""
    detachment = mind.view.get(Detachment, step.detachment)
    judge = {COMBAT: _for_combat, RECON: _for_recon, OCCUPATION: _for_occupation}[detachment.kind]
    routes = {prompt.origin: (), **prompt.routes}
    best = mind.best(routes, lambda end: judge(mind, detachment, end) + pull(end), 1.2)
    return list(routes[best])


def _odds(mind: Mind, detachment: Detachment, enemies: list[Detachment]) -> float:
    """Above 0 if it looks the stronger. An unscouted enemy is taken to be of middling size."""
    theirs = max((known_points(mind.view, enemy) or (700, 0))[0] for enemy in enemies)
    return (mind.view.get(Strength, detachment.id).points - theirs) / 200


def _for_combat(mind: Mind, detachment: Detachment, end: str) -> float:
    player, holders = detachment.owner, control(mind.view).holders
    if enemies := enemies_in(mind.view, player, end):
        return 4.4 + mind.worth[end] / 2 + _odds(mind, detachment, enemies)
    if (holder := holders[end]) == player:
        beside = [holders[near] for near in mind.view.map.neighbours(end)]
        frontier = len(beside) - beside.count(player)
        return (2 * frontier - beside.count("")) / 5  # a rival's ground counts twice
    return 2.5 + 1.5 * bool(holder) + mind.worth[end] / 2 + resource_in(mind.view, end) / 2


def _standing_beside(mind: Mind, end: str) -> list[Detachment]:
    positions = DETACHMENTS.positions(mind.view)
    return [each for near in mind.view.map.neighbours(end) for each in positions.get(near, ())]


def _for_recon(mind: Mind, detachment: Detachment, end: str) -> float:
    player = detachment.owner
    if enemies := enemies_in(mind.view, player, end):
        return 2.0 + _odds(mind, detachment, enemies) / 2
    escort = COMBAT in [each.kind for each in _standing_beside(mind, end) if each.owner == player]
    spying = owner(mind.view, end) not in ("", player) and end != detachment.territory
    return is_unexplored(mind.view, end) + 0.8 * spying + 0.7 * escort


def _for_occupation(mind: Mind, detachment: Detachment, end: str) -> float:
    view, player = mind.view, detachment.owner
    if enemies := enemies_in(view, player, end):
        guarded = any(each.owner == player for each in standing_in(view, end))
        return 3 if guarded else 4 + 2 * any(enemy.kind == COMBAT for enemy in enemies)
    threats = [e for e in _standing_beside(mind, end) if not is_friend(view, player, e.owner)]
    return min(len(threats), 2) + mind.worth[end] / 3 + 0.5 * (end == detachment.territory)


@bot.answers(NameAttacker, NameDefender)
def _name_the_strongest(step: NameAttacker | NameDefender, prompt: Choose, mind: Mind) -> Answer:
    return prompt.example()
