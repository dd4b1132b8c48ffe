"""What the Supply form suggests: making good the army's losses, the Combat Force's first."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES
from forlorn.rules.mechanics.armies.engagements import is_locked
from forlorn.rules.mechanics.armies.forces import Squad, Strength, detachments_of, field_key
from forlorn.rules.mechanics.economy.hooks import USUAL_ORDER
from forlorn.rules.mechanics.economy.replacements import price
from forlorn.rules.mechanics.economy.supply import rebuy_cost, supply_path

module = Module()


def make_good(view: View, player: str, craft: str) -> tuple[dict[str, Answer], int]:
    """The order, from a landing craft in that territory, and the RP that it leaves to spare."""
    army = sorted(detachments_of(view, player), key=lambda each: each.kind != COMBAT)
    forces = [each for each in army if not is_locked(view, each)]
    order: dict[str, Answer] = {}
    purse, per_rp = view.total(player, "rp"), DETACHMENT_RULES(view).points_per_rp
    for each in (each for each in forces if each.annihilated):
        order[field_key("rebuy", each)] = affordable = rebuy_cost(view, each) <= purse
        if affordable:
            purse -= rebuy_cost(view, each)
        elif each.kind == COMBAT and all(d.annihilated for d in army if d.kind == COMBAT):
            purse = 0  # an army that can take no ground saves up
    points = purse * per_rp
    for each in forces:
        strength = view.get(Strength, each.id)
        if not (strength.missing and supply_path(view, craft, each)):
            continue
        if strength.units:
            order[field_key("replace", each)], points = _replacements(strength.units, points)
        else:
            order[field_key("reinforce", each)] = bought = min(points, strength.missing)
            points -= bought
    return order, points // per_rp


def _replacements(squads: Sequence[Squad], points: int) -> tuple[Answer, int]:
    """The rows of the order, and the points that are left."""
    rows = {}
    for squad in (squad for squad in squads if squad.missing):
        models = next(n for n in range(squad.missing, -1, -1) if price(squad, n) <= points)
        rows[squad.unit.id], points = {"models": models}, points - price(squad, models)
    return rows, points


@module.adds(USUAL_ORDER)
def _usual_order(view: View, player: str, craft: str) -> Iterator[tuple[str, Answer]]:
    yield from make_good(view, player, craft)[0].items()
