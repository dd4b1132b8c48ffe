"""Bots in the detachment campaign race for the Spire, and spend what RP is left over."""

from collections.abc import Sequence
from typing import Final

from forlorn.campaign.prompts import Answer, Form, PickPath
from forlorn.rules.games.detachments.spire.race import hand_overs, pull
from forlorn.rules.games.detachments.stratagems import FIRST_BATTLE, on_sale
from forlorn.rules.mechanics.armies.composition import Inspector, points_of
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES
from forlorn.rules.mechanics.armies.forces import Detachment, Strength, detachments_of
from forlorn.rules.mechanics.economy import extras
from forlorn.rules.mechanics.economy.supply import Resupply
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.tools.bots.armies import restock
from forlorn.rules.tools.bots.movement import march
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind

_SAVINGS: Final = 20  # RP kept in hand, to buy back a Combat Force

bot = Bot(USUAL)


@bot.answers(Move)
def _race(step: Move, prompt: PickPath, mind: Mind) -> Answer:
    return march(step, prompt, mind, pull(mind.view, mind.view.get(Detachment, step.detachment)))


@bot.answers(Resupply)
def _resupply(step: Resupply, prompt: Form, mind: Mind) -> Answer:
    order, spare = restock(step, prompt, mind)
    forces = sorted(detachments_of(mind.view, step.actor), key=lambda each: each.kind != COMBAT)
    luxuries = _luxuries(mind, forces, [field.key for field in prompt.fields], spare - _SAVINGS)
    return order | luxuries | hand_overs(mind.view, step.actor, prompt)


def _luxuries(mind: Mind, forces: Sequence[Detachment], offered: list[str], spare: int) -> Answer:
    """A copy of the Combat Force if there is RP for it, or else now and then a stratagem."""
    view = mind.view
    if extras.KIND in offered and spare > 0:
        strength = view.get(Strength, forces[0].id)
        units = [squad.unit for squad in strength.units]
        unfit = units and Inspector(view, forces[0].owner).faults(COMBAT, units)
        points = points_of(units) or DETACHMENT_RULES(view).largest
        if not unfit and extras.extra_cost(view, points) <= spare:
            copies = {"new_units": {extras.BIN: [unit.id for unit in units]}}
            return {extras.KIND: COMBAT, **(copies if units else {"new_points": points})}
    wanted = [id for id, s in on_sale(view).items() if s.effect == "battle" and s.cost <= spare]
    return {mind.generator.choice(wanted): FIRST_BATTLE} if wanted and mind.chance(0.3) else {}
