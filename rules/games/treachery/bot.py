"""Bots in Treachery and Honour. The organiser's makes up each table's scores."""

from forlorn.campaign.prompts import Answer, Form, Number
from forlorn.rules.games.treachery.battle import TableTerms
from forlorn.rules.games.treachery.companion.preparing import StartCompanion
from forlorn.rules.games.treachery.companion.rounds import PlayRound
from forlorn.rules.games.treachery.companion.scoring import HandIn
from forlorn.rules.games.treachery.crusade.aftermath import UpdateCards
from forlorn.rules.games.treachery.crusade.cards import KEYWORDS
from forlorn.rules.games.treachery.crusade.muster import Muster
from forlorn.rules.games.treachery.crusade.orders import UpdateOrder
from forlorn.rules.games.treachery.entry import ChooseMissions, EnterScores
from forlorn.rules.games.treachery.league.seating import SeatPlayers
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster import units_of
from forlorn.rules.mechanics.units.roster_field import rows_of
from forlorn.rules.mechanics.units.service import service_of
from forlorn.rules.tools.bots.usual import USUAL
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot(USUAL)


@bot.answers(SeatPlayers, ChooseMissions, StartCompanion, HandIn)
def _as_offered(step: object, prompt: Form, mind: Mind) -> Answer:
    return prompt.blind_example() if isinstance(step, SeatPlayers) else {}


@bot.answers(EnterScores)
def _fight(step: EnterScores, prompt: Form, mind: Mind) -> Answer:
    answer: dict[str, Answer] = {}
    for player in mind.view.get(Battle, step.battle).sides:
        answer[f"{player}_points"] = 5 * mind.generator.randint(3, 19)
        answer[f"{player}_painted"] = mind.chance(0.7)
    return answer


@bot.answers(PlayRound)
def _score_round(step: PlayRound, prompt: Form, mind: Mind) -> Answer:
    gains = (f for f in prompt.fields if f.key.endswith(("_points", "_lost")))
    most = {field.key: field.high for field in gains if isinstance(field, Number)}
    return prompt.example() | {k: min(5 * mind.generator.randint(0, 3), n) for k, n in most.items()}


@bot.answers(UpdateOrder)
def _order(step: UpdateOrder, prompt: Form, mind: Mind) -> Answer:
    if not units_of(mind.view, step.actor):
        return {"roster": rows_of(invented_roster(mind.generator, 1300))}
    wish = prompt.random(mind.generator)
    purchase = {key: wish[key] for key in ("buy", "unit", "drilled") if key in wish}
    return purchase if mind.chance(0.5) else {}


@bot.answers(Muster)
def _muster(step: Muster, prompt: Form, mind: Mind) -> Answer:
    army = prompt.example()["units"]["army"]
    plain = [unit for unit in army if not service_of(mind.view, step.actor, unit).keyword]
    if not plain:
        return {}
    return {"keyword": mind.generator.choice(KEYWORDS), "unit": mind.generator.choice(plain)}


@bot.answers(UpdateCards)
def _update_cards(step: UpdateCards, prompt: Form, mind: Mind) -> Answer:
    armies = mind.view.get(TableTerms, step.table).armies
    left = sum(len(army.units) for player, army in armies.items() if player != step.actor)

    def fate() -> dict[str, Answer]:
        nonlocal left
        kills, agendas = min(mind.generator.choice((0, 0, 1, 1, 2, 3)), left), 2 * mind.chance(0.25)
        left -= kills
        return {"destroyed": mind.chance(0.4), "kills": kills, "agendas": agendas}

    return {"units": {unit: fate() for unit in prompt.example()["units"]}}
