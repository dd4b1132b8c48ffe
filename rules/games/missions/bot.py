"""Bots in the mission pack's league."""

from collections.abc import Mapping

from forlorn.campaign.prompts import Answer, Form, Grid
from forlorn.rules.games.missions.armies import EnterArmy, usual_points
from forlorn.rules.games.missions.length import CountWeeks
from forlorn.rules.games.missions.pairings import FixPairings
from forlorn.rules.games.missions.progression import PROGRESSION, army
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster import HQ
from forlorn.rules.mechanics.units.roster_field import rows_of
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind

_WIPED_OUT = {"won": 0.2, "drew": 0.3, "lost": 0.45}  # each unit's chance

bot = Bot(USUAL)


@bot.answers(EnterArmy)
def _muster(step: EnterArmy, prompt: Form, mind: Mind) -> Answer:
    if army(mind.view, step.actor):
        return {}
    return {"roster": rows_of(invented_roster(mind.generator, usual_points(mind.view)))}


@bot.answers(FixPairings)
def _as_proposed(step: FixPairings, prompt: Form, mind: Mind) -> Answer:
    return prompt.example()


@bot.answers(CountWeeks)
def _weekly(step: CountWeeks, prompt: Form, mind: Mind) -> Answer:
    return {}


@bot.after_battle
def _casualties(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> Mapping[str, Answer]:
    """Every unit that is wiped out is some enemy's kill."""
    if PROGRESSION.name not in mind.view.rules.options:
        return {}
    grids: dict[str, Answer] = {
        field.key: {row.id: {"kills": 0, "heroes": 0, "out": False} for row in field.rows}
        for field in prompt.fields
        if isinstance(field, Grid)
    }
    for role, player in battle.roles.items():
        own = grids.get(f"{role}_units", {})
        enemies = [cells for grid in grids.values() if grid is not own for cells in grid.values()]
        fared = "drew" if outcome == "draw" else "won" if outcome == role else "lost"
        for id, veteran in army(mind.view, player).items():
            models, wiped_out = veteran.unit.models, mind.chance(_WIPED_OUT[fared])
            own[id]["lost"] = models if wiped_out else mind.generator.randrange(models) * 2 // 3
            if wiped_out and enemies:
                mind.generator.choice(enemies)[
                    "heroes" if veteran.unit.role == HQ else "kills"
                ] += 1
    return grids
