"""The challenges and expansion phases put together, with their standing orders and bot."""

from forlorn.campaign.orders.kinds import Policy, StandingOrder, choosing, plainest
from forlorn.campaign.prompts import Answer, Choose, Form, PickTerritory, Prompt
from forlorn.rules.custom.blocks.assembly import Assembly, standing_if
from forlorn.rules.custom.blocks.conquest import spoils
from forlorn.rules.custom.blocks.conquest.bids import (
    AnswerChallenge,
    SettleBids,
    cannot_pay,
    claim_roll,
)
from forlorn.rules.custom.blocks.conquest.challenges import ATTACK, MakeChallenge, targets_of
from forlorn.rules.custom.blocks.conquest.expansion import Expand
from forlorn.rules.custom.blocks.conquest.spoils import PickSpoils
from forlorn.rules.custom.blocks.goes import in_rounds
from forlorn.rules.custom.blocks.spending.block import best_offer
from forlorn.rules.mechanics.territory.control import flags_of, owner
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


@bot.answers(MakeChallenge)
def _challenge(step: MakeChallenge, prompt: Prompt, mind: Mind) -> Answer:
    """It goes for good ground that is easily had, and for whoever holds most."""
    view, targets = mind.view, targets_of(mind.view, step.actor, ahead=False)
    if not (targets.sites and mind.chance(0.9 if step.number == 1 else 0.4)):
        return best_offer(step.instead(view), prompt, mind) if isinstance(prompt, Form) else None

    def promise(site: str) -> float:
        easy = targets.claims and not owner(view, site)
        ease = 2 - claim_roll(view, step.actor, site).needs / 4 if easy else 0
        return mind.worth.get(site, 0) + ease

    site = mind.best(targets.sites, promise, 2) if targets.sited else ""
    if isinstance(prompt, PickTerritory):
        return site
    answer = {"what": ATTACK} | ({"where": site} if site else {})
    if targets.names_rival:
        answer["against"] = mind.best(targets.rivals(site), lambda p: len(flags_of(view, p)), 6)
    return answer["against"] if isinstance(prompt, Choose) else answer


@bot.answers(AnswerChallenge)
def _accept(step: AnswerChallenge, prompt: Choose, mind: Mind) -> Answer:
    return "accept"


@bot.answers(Expand)
def _expand(step: Expand, prompt: PickTerritory, mind: Mind) -> Answer:
    # Given ahead, only a first claim counts on money that is yet to come.
    able = [t for t in prompt.legal if step.number == 1 or not cannot_pay(mind.view, step.actor, t)]
    return mind.best(able, lambda t: prompt.merit(t) + mind.worth[t]) if able else None


@bot.answers(PickSpoils)
def _spoils(step: PickSpoils, prompt: PickTerritory, mind: Mind) -> Answer:
    return mind.best(prompt.legal, prompt.merit)


_EXPAND = StandingOrder(
    "expand",
    "Expansion, where I have no order that works",
    (Expand,),
    (Policy("best", "Take the best ground I can"), Policy("pass", "Pass", plainest)),
)
_ANSWER = StandingOrder(
    "challenged",
    "When I am challenged",
    (AnswerChallenge,),
    (Policy("accept", "Accept"), Policy("decline", "Decline", choosing("decline"))),
)
_SPOILS = StandingOrder("spoils", "Spoils", (PickSpoils,), (Policy("best", "Take the best I can"),))

BLOCK = Assembly(
    modules=(
        spoils.module,
        standing_if(lambda it: any(p.does == "expansion" for p in it.calendar.phases), _EXPAND),
        standing_if(lambda it: it.battles.decline, _ANSWER),
        standing_if(
            lambda it: "picks_territory" in (it.results.attacker_wins, it.results.defender_wins),
            _SPOILS,
        ),
    ),
    phases={kind.does: in_rounds(kind, SettleBids()) for kind in (MakeChallenge, Expand)},
    bot=bot,
)
