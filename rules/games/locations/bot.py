"""The organiser's bot at the five locations."""

from typing import Final

from forlorn.campaign.prompts import Answer, Form
from forlorn.rules.games.locations.arranging import ArrangeBattle
from forlorn.rules.games.locations.control import points_at
from forlorn.rules.games.locations.sides import ChooseSides
from forlorn.rules.games.locations.wordings import ARMORIUM, BLAST, RUINED_CITY, WriteRule
from forlorn.rules.mechanics.battles.battle import battles
from forlorn.rules.mechanics.teams.team import teams
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind

_WORDINGS: Final = {
    BLAST: "Strength 6, AP 4.",
    ARMORIUM: "One of your units may re-roll failed rolls to hit in its first Shooting phase.",
    RUINED_CITY: "Every building is a ruin, and dangerous terrain.",
}

bot = Bot(USUAL)


@bot.answers(ChooseSides)
def _even_sides(step: ChooseSides, prompt: Form, mind: Mind) -> Answer:
    return {}


@bot.answers(WriteRule)
def _write(step: WriteRule, prompt: Form, mind: Mind) -> Answer:
    return {field.key: _WORDINGS[field.key] for field in prompt.fields}


@bot.answers(ArrangeBattle)
def _arrange(step: ArrangeBattle, prompt: Form, mind: Mind) -> Answer:
    """The players who are waiting meet where one win would matter most."""
    view = mind.view
    first, second = teams(view)
    booked = [battle.territory for battle in battles(view)]

    def urgency(place: str) -> float:
        lead = points_at(view, first, place) - points_at(view, second, place)
        return -abs(lead) - booked.count(place)

    answer = {
        "where": mind.best(view.map.territories, urgency, whim=2.5),
        "attacker": mind.generator.choice(teams(view)).id,
        "points": mind.generator.randrange(1500, 3001, 250),
    }
    return {field.key: answer[field.key] for field in prompt.fields if field.key in answer}
