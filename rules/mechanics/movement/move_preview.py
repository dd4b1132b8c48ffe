"""What a move will lead to, told before it is confirmed."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import COMBAT, DETACHMENT_RULES, RECON
from forlorn.rules.mechanics.armies.forces import Detachment, enemies_in
from forlorn.rules.mechanics.battles.terms import foresee
from forlorn.rules.mechanics.display.hooks import PROSPECTS
from forlorn.rules.mechanics.fighting.stacking import stacking_note
from forlorn.rules.mechanics.movement.attacks import draft_attack
from forlorn.rules.mechanics.movement.hooks import AGAINST_GUARDS, BATTLE_COSTS
from forlorn.rules.mechanics.movement.invasions import defender_of
from forlorn.rules.mechanics.movement.routes import Routes
from forlorn.rules.mechanics.scouting.exploration import is_unexplored
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.words import listed


def consequences(view: View, routes: Routes, path: Sequence[str]) -> Iterator[Note]:
    detachment = routes.detachment
    end = path[-1] if path else detachment.territory
    if routes.is_lift(path):
        yield Note("A flight from your spaceport", "It takes the whole move.", icon="rocket-launch")
    if assault := AGAINST_GUARDS(view, detachment, end):
        yield from filter(None, (*assault, stacking_note(view, detachment, end)))
    elif enemies := enemies_in(view, detachment.owner, end):
        yield from _battle(view, detachment, end, enemies)
    else:
        yield from _unopposed(view, detachment, end, bool(path))
    if unknown := [each for each in dict.fromkeys(path[:-1]) if is_unexplored(view, each)]:
        text = "Broken ground there would end the move early."
        places = listed(map(view.map.called, unknown))
        yield Note(f"Explores {places} on the way", text, icon="help-circle-outline")
    if path:
        yield from PROSPECTS(view, end)


def _battle(
    view: View, detachment: Detachment, territory: str, enemies: list[Detachment]
) -> Iterator[Note]:
    player, holder = detachment.owner, owner(view, territory)
    enemy = next((each for each in enemies if each.owner == holder), enemies[0])
    defending = defender_of(view, territory, arriving=player) == player
    yield Note(
        f"{'Defend against' if defending else 'Attack'} {view.name(enemy.owner)}",
        f"At {view.map.called(territory)}, against their {enemy.name}.",
        player=enemy.owner,
        territory=territory,
        tone="battle",
    )
    if stacking := stacking_note(view, detachment, territory):
        yield stacking
    yield from BATTLE_COSTS(view, detachment, defending)
    if not defending:
        yield from foresee(view, draft_attack(view, territory, detachment, enemy))


def _unopposed(view: View, detachment: Detachment, territory: str, moved: bool) -> Iterator[Note]:
    holder = owner(view, territory)
    if holder == detachment.owner:
        return
    if detachment.kind == COMBAT:
        loser = f" from {view.name(holder)}" if holder else ""
        text = "Once everyone has moved, unless an enemy arrives to fight for it."
        yield Note(f"Takes {view.map.called(territory)}{loser}", text, icon="flag", tone="good")
        return
    if detachment.kind == RECON and holder and moved:
        table = DETACHMENT_RULES(view).scouting
        text = f"{table.dice}: {'; '.join(f'{totals} {what}' for totals, what in table.spans())}."
        yield Note(f"Scouts {view.map.called(territory)}", text, icon="binoculars")
    if moved:
        yield Note(
            "Out of supply there", "Reinforcements reach only your territory.", icon="barrel"
        )
