"""Bots' armies: half keep a roster. They make good their losses."""

from forlorn.campaign.prompts import Answer, Form, Prompt
from forlorn.rules.mechanics.armies.deployment import (
    BY_ROSTER,
    BuildDetachments,
    Deploy,
    JudgeWaiver,
)
from forlorn.rules.mechanics.armies.detachment_rules import (
    COMBAT,
    DETACHMENT_RULES,
    OCCUPATION,
    RECON,
    DetachmentRules,
)
from forlorn.rules.mechanics.armies.engagements import LineUp, line_up_of, muster_of
from forlorn.rules.mechanics.armies.forces import Squad, Strength, detachments_of
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.economy.suggestions import make_good
from forlorn.rules.mechanics.economy.supply import Resupply, supplied_from
from forlorn.rules.mechanics.fighting.casualties import EnterCasualties
from forlorn.rules.mechanics.fighting.left_off import left_off
from forlorn.rules.mechanics.fighting.stacking import ChooseSupport
from forlorn.rules.mechanics.fixtures.sizes import scaled_to
from forlorn.rules.mechanics.territory.control import flags_of, touching
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster_field import rows_of
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


def frontier(mind: Mind, player: str, territory: str) -> int:
    return len(mind.view.map.neighbours(territory)) - len(touching(mind.view, player, territory))


def _places(player: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    flags = flags_of(mind.view, player)
    spare, answer = list(flags), {}
    for key in (field.key for field in prompt.fields):
        if key == "craft" or key.endswith("_territory"):
            answer[key] = mind.best(spare or flags, lambda t: frontier(mind, player, t), 2)
            spare = [flag for flag in spare if flag != answer[key]]
    return answer


def _sizes(rules: DetachmentRules) -> tuple[int, ...]:
    return rules.roster_points, rules.smallest, rules.largest


@bot.answers(Deploy)
def _deploy(step: Deploy, prompt: Form, mind: Mind) -> Answer:
    rules = DETACHMENT_RULES(mind.view)
    if _sizes(rules) != _sizes(DETACHMENT_RULES.shipped()):  # which its invented rosters fit
        return {"army": "points", **_places(step.actor, prompt, mind)}
    if mind.chance(0.5):
        units = invented_roster(mind.generator, rules.roster_points)
        return {"army": BY_ROSTER, "roster": rows_of(units)}
    combat = mind.generator.randrange(850, rules.largest + 1, 25)
    recon = mind.generator.randrange(rules.smallest, 626, 25)
    return {
        "army": "points",
        f"{COMBAT}_points": combat,
        f"{RECON}_points": recon,
        f"{OCCUPATION}_points": rules.roster_points - combat - recon,
        **_places(step.actor, prompt, mind),
    }


@bot.answers(BuildDetachments)
def _build(step: BuildDetachments, prompt: Form, mind: Mind) -> Answer:
    return _places(step.actor, prompt, mind)


@bot.answers(ChooseSupport, JudgeWaiver)
def _as_suggested(step: ChooseSupport | JudgeWaiver, prompt: Prompt, mind: Mind) -> Answer:
    return prompt.example()


@bot.answers(Resupply)
def _resupply(step: Resupply, prompt: Form, mind: Mind) -> Answer:
    return restock(step, prompt, mind)[0]


def restock(step: Resupply, prompt: Form, mind: Mind) -> tuple[Answer, int]:
    """The order that makes good the most losses, and the RP that it leaves."""
    view, player = mind.view, step.actor
    forces = detachments_of(view, player)
    missing = {each.id: view.get(Strength, each.id).missing for each in forces}
    stay: str = next(field.default for field in prompt.fields if field.key == "craft")
    wanting = {each.id: supplied_from(view, each) for each in forces if missing[each.id]}

    def need(craft: str) -> float:
        return sum([missing[id] for id in wanting if craft in wanting[id]]) + 2 * (craft == stay)

    craft = mind.best(flags_of(view, player), need)
    order, spare = make_good(view, player, craft)
    return {"craft": craft} | order, spare


def _share_lost(mind: Mind, *, won: bool) -> float:
    return mind.generator.uniform(*((0.05, 0.35) if won else (0.2, 0.65)))


@bot.after_battle
def _losses(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    losses = {}
    for role, player in battle.roles.items():
        if muster := muster_of(mind.view, battle, player):
            share = _share_lost(mind, won=role == outcome)
            if most := scaled_to(mind.view, battle, player):
                share *= most / (muster.points + muster.support_points)
            losses[f"{role}_losses"] = int(muster.points * share) // 5 * 5
            losses[f"{role}_support_losses"] = int(muster.support_points * share) // 5 * 5
    return losses


@bot.answers(EnterCasualties)
def _casualties(step: EnterCasualties, prompt: Form, mind: Mind) -> Answer:
    """Each model falls with the chance that gives a points-only army's losses."""
    battle = mind.view.get(Battle, step.battle)
    line_up = mind.view.get(LineUp, f"{battle.id}/{step.actor}")
    enemy = line_up_of(mind.view, battle, battle.opponent(step.actor))
    share = _share_lost(mind, won=battle.winner == step.actor)
    most = scaled_to(mind.view, battle, step.actor)
    off = left_off(line_up, most) if most else set()
    killers = mind.generator.choices(line_up.units, k=mind.generator.randint(0, 3))
    killers = [squad for squad in killers if squad.unit.id not in off]
    killers = killers[: len(enemy.fielded) if enemy else None]

    def toll(squad: Squad) -> Answer:
        if squad.unit.id in off:
            return {}
        lost = sum(mind.chance(0.85 * share) for _ in range(squad.models))
        return {"lost": lost, "down": mind.chance(0.4 * share)}

    answer = {"units": {s.unit.id: toll(s) | {"kills": killers.count(s)} for s in line_up.units}}
    if line_up.reserves:
        answer["reserves"] = {squad.unit.id: toll(squad) for squad in line_up.reserves}
    return answer
