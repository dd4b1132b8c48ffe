"""Bots with detachments: they push outwards, come to the rescue and make good their losses."""

from forlorn.campaign.prompts import Answer, Choose, Form, PickPath
from forlorn.campaign.prompts.base import open_choices
from forlorn.rules.battles.battle import Battle
from forlorn.rules.bots.judgement import Mind, decide
from forlorn.rules.bots.table import after_battle
from forlorn.rules.core.ground import flags_of, owner
from forlorn.rules.detachments.book import BOOK, COMBAT, OCCUPATION, RECON
from forlorn.rules.detachments.deployment import Deploy
from forlorn.rules.detachments.engagements import muster_of
from forlorn.rules.detachments.exploration import is_unexplored, resource_in
from forlorn.rules.detachments.forces import (
    Detachment,
    Strength,
    detachments_of,
    enemies_in,
    standing_in,
)
from forlorn.rules.detachments.intelligence import known_points
from forlorn.rules.detachments.invasions import NameAttacker, NameDefender
from forlorn.rules.detachments.movement import Move
from forlorn.rules.detachments.stacking import ChooseSupport
from forlorn.rules.detachments.supply import Resupply, field_key, rebuy_cost, supply_path


def _frontier(mind: Mind, player: str, territory: str) -> int:
    return sum(owner(mind.view, other) != player for other in mind.view.map.neighbours(territory))


@decide.register
def _deploy(step: Deploy, prompt: Form, mind: Mind) -> Answer:
    book, flags = BOOK(mind.view), flags_of(mind.view, step.actor)
    combat = mind.generator.randrange(775, 926, 25)
    recon = mind.generator.randrange(book.smallest, 626, 25)
    spare = list(flags)
    answer: dict[str, Answer] = {
        f"{COMBAT}_points": combat,
        f"{RECON}_points": recon,
        f"{OCCUPATION}_points": book.roster_points - combat - recon,
    }
    for key in (f"{COMBAT}_territory", f"{RECON}_territory", f"{OCCUPATION}_territory", "craft"):
        answer[key] = mind.best(spare or flags, lambda t: _frontier(mind, step.actor, t), 2)
        spare = [flag for flag in spare if flag != answer[key]]
    return answer


@decide.register
def _resupply(step: Resupply, prompt: Form, mind: Mind) -> Answer:
    view, book = mind.view, BOOK(mind.view)
    keys = {field.key for field in prompt.fields}
    forces = sorted(detachments_of(view, step.actor), key=lambda each: each.kind != COMBAT)
    missing = {each.id: view.get(Strength, each.id).missing for each in forces}
    stay: str = prompt.example()["craft"]

    def need(craft: str) -> float:
        reached = (each for each in forces if supply_path(view, craft, each))
        return sum(missing[each.id] for each in reached) + 2 * (craft == stay)

    answer = {"craft": mind.best(flags_of(view, step.actor), need)}
    orders: dict[str, Answer] = {}
    purse = view.total(step.actor, "rp")
    for each in forces:
        if field_key("rebuy", each) in keys:
            affordable = rebuy_cost(view, each) <= purse
            orders[field_key("rebuy", each)] = affordable
            # If it is too dear, a Combat Force is worth saving up for.
            purse -= rebuy_cost(view, each) if affordable else purse * (each.kind == COMBAT)
    points = purse * book.points_per_rp
    for each in forces:
        if field_key("reinforce", each) in keys and supply_path(view, answer["craft"], each):
            orders[field_key("reinforce", each)] = bought = min(points, missing[each.id])
            points -= bought
    return answer | orders


@decide.register
def _move(step: Move, prompt: PickPath, mind: Mind) -> Answer:
    detachment = mind.view.get(Detachment, step.detachment)
    judge = {COMBAT: _for_combat, RECON: _for_recon, OCCUPATION: _for_occupation}[detachment.kind]
    routes = {prompt.origin: (), **prompt.routes}
    return list(routes[mind.best(routes, lambda end: judge(mind, detachment, end), 1.2)])


def _odds(mind: Mind, detachment: Detachment, enemies: list[Detachment]) -> float:
    """Above 0 if it looks the stronger. An unscouted enemy is taken to be of middling size."""
    theirs = max((known_points(mind.view, enemy) or (700, 0))[0] for enemy in enemies)
    return (mind.view.get(Strength, detachment.id).points - theirs) / 200


def _for_combat(mind: Mind, detachment: Detachment, end: str) -> float:
    player, holder, neighbours = detachment.owner, owner(mind.view, end), mind.view.map.neighbours
    if enemies := enemies_in(mind.view, player, end):
        return 4.4 + mind.worth(end) / 2 + _odds(mind, detachment, enemies)
    if holder == player:
        rivals = sum(owner(mind.view, near) not in ("", player) for near in neighbours(end))
        return (_frontier(mind, player, end) + rivals) / 5
    return 2.5 + 1.5 * bool(holder) + mind.worth(end) / 2 + resource_in(mind.view, end) / 2


def _for_recon(mind: Mind, detachment: Detachment, end: str) -> float:
    player = detachment.owner
    if enemies := enemies_in(mind.view, player, end):
        return 2.0 + _odds(mind, detachment, enemies) / 2
    beside = (
        each for near in mind.view.map.neighbours(end) for each in standing_in(mind.view, near)
    )
    escort = any(each.owner == player and each.kind == COMBAT for each in beside)
    spying = owner(mind.view, end) not in ("", player) and end != detachment.territory
    return is_unexplored(mind.view, end) + 0.8 * spying + 0.7 * escort


def _for_occupation(mind: Mind, detachment: Detachment, end: str) -> float:
    view, player = mind.view, detachment.owner
    if enemies := enemies_in(view, player, end):
        guarded = any(each.owner == player for each in standing_in(view, end))
        return 3 if guarded else 4 + 2 * any(enemy.kind == COMBAT for enemy in enemies)
    threats = sum(len(enemies_in(view, player, near)) for near in view.map.neighbours(end))
    return min(threats, 2) + mind.worth(end) / 3 + 0.5 * (end == detachment.territory)


@decide.register(NameAttacker)
@decide.register(NameDefender)
def _name_the_strongest(step: NameAttacker | NameDefender, prompt: Choose, mind: Mind) -> Answer:
    return prompt.example()


@decide.register
def _support(step: ChooseSupport, prompt: Choose, mind: Mind) -> Answer:
    return open_choices(prompt.choices)[-1]


@after_battle
def _losses(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    losses = {}
    for role, player in battle.roles.items():
        if muster := muster_of(mind.view, battle, player):
            low, high = (0.05, 0.35) if role == outcome else (0.2, 0.65)
            share = mind.generator.uniform(low, high)
            losses[f"{role}_losses"] = int(muster.points * share) // 5 * 5
            losses[f"{role}_support_losses"] = int(muster.support_points * share) // 5 * 5
    return losses
