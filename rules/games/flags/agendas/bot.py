"""Bots with warlords: they pick an agenda that suits their ground, and bide their time."""

from typing import Final

from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choose, Form
from forlorn.campaign.prompts.base import open_choices
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES, CAMPAIGN, PERSONAL
from forlorn.rules.games.flags.agendas.at_the_table import BOUNTY, LOST_TECHNOLOGY, SPIES
from forlorn.rules.games.flags.agendas.turn_end import HOMEWORLD, RevealAgenda, counted
from forlorn.rules.games.flags.agendas.warlords import (
    ChooseAgendas,
    Warlord,
    current,
    to_choose,
    unspent,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.turns.calendar import last_turn
from forlorn.rules.tools.bots.mega_battles import TURNS_BETWEEN_MEGA_BATTLES
from forlorn.rules.tools.judgement import Bot, Mind

RANKS: Final = ("Marshal", "Overseer", "Archon", "Captain", "Prophet", "Tyrant")
NAMES: Final = ("Voss", "Kethra", "Orlan", "Sabine", "Drogath", "Ilyrae", "Maun", "Tessaly")
PASTS: Final = (
    "Came for one season's plunder, and the storm closed behind the fleet.",
    "Lost a whole army here once, and means to finish what it began.",
    "Was sent to the edge of the map by rivals who hope never to hear more.",
    "Follows a signal that nobody else aboard can hear.",
    "Was born on Forlorn, and sold off it as a child.",
)

bot = Bot()


@bot.answers(ChooseAgendas)
def _choose(step: ChooseAgendas, prompt: Form, mind: Mind) -> Answer:
    rules, pick = AGENDA_RULES(mind.view), mind.generator.choice

    def promise(id: str) -> float:
        return min(3, rules.campaign[id].vp * counted(mind.view, step.actor, id))

    personal, campaign = pick(list(rules.listed(PERSONAL))), rules.listed(CAMPAIGN)
    both = {PERSONAL: personal, CAMPAIGN: mind.best(campaign, promise, 5)}
    answer = {each: both[each] for each in to_choose(mind.view, step.actor)}
    if not mind.view.find(Warlord, step.actor):
        seat = mind.view.get(Player, step.actor).seat
        answer["name"] = f"{pick(RANKS)} {NAMES[seat % len(NAMES)]}"
        answer["background"] = PASTS[seat % len(PASTS)]
    return answer


@bot.answers(RevealAgenda)
def _reveal(step: RevealAgenda, prompt: Choose, mind: Mind) -> Answer:
    """Holdings grow, so it waits until the agenda is about to be replaced or lost."""
    view, agenda = mind.view, current(mind.view, step.actor, CAMPAIGN)
    if agenda is None or "reveal" not in open_choices(prompt.choices):
        return "keep"
    due = view.turn == last_turn(view) or view.turn % TURNS_BETWEEN_MEGA_BATTLES == 0
    worth_it = counted(view, step.actor, agenda.aim) and (due or agenda.aim == HOMEWORLD)
    return "reveal" if worth_it else "keep"


@bot.after_battle
def _declare(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    answer: dict[str, Answer] = {}
    fields, sealed = {field.key: field for field in prompt.fields}, unspent(mind.view)
    for role, player in battle.roles.items():
        for list in sealed.get(player, ()):
            key, agenda = f"{role}_{list}_agenda", current(mind.view, player, list)
            offered = open_choices(getattr(fields.get(key), "choices", ()))
            if not (agenda and agenda.aim in offered and mind.chance(0.3)):
                continue
            answer[key] = agenda.aim
            if agenda.aim == SPIES:
                answer[f"{role}_spies"] = mind.generator.randint(1, 4)
            elif agenda.aim == BOUNTY and role == outcome:
                answer[f"{role}_bounty"] = mind.generator.randint(1, 6)
            elif agenda.aim == LOST_TECHNOLOGY and role == outcome:
                answer[f"{role}_upgrade"] = mind.generator.choice(
                    AGENDA_RULES(mind.view).upgrades
                ).id
    return answer
