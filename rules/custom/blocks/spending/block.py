"""The spending phases put together, with their bot."""

from forlorn.campaign.orders.kinds import Policy, StandingOrder, plainest
from forlorn.campaign.prompts import Answer, Form, Number, Select
from forlorn.campaign.prompts.base import open_choices
from forlorn.rules.custom.blocks import goes
from forlorn.rules.custom.blocks.appeal import appeal
from forlorn.rules.custom.blocks.assembly import Assembly, standing_if
from forlorn.rules.custom.blocks.goes import in_rounds
from forlorn.rules.custom.blocks.income import upkeep_to_come
from forlorn.rules.custom.blocks.spending import items
from forlorn.rules.custom.blocks.spending.items import Commit
from forlorn.rules.custom.blocks.spending.offers import PASS, Offer, short_of
from forlorn.rules.custom.blocks.spending.phases import Buy, Give, Spend, TakeAction
from forlorn.rules.custom.schema.economy import Building
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.turns import goes as rounds
from forlorn.rules.tools.judgement import Bot, Mind

bot = Bot()


def best_offer(offers: list[Offer], prompt: Form, mind: Mind) -> Answer:
    """One that helps, and that leaves enough for the upkeep."""
    wishes: dict[str, float] = {PASS: 0}
    sites = {PASS: [""]}
    what_field = prompt.fields[0]
    assert isinstance(what_field, Select)
    on_offer = open_choices(what_field.choices)
    due = upkeep_to_come(mind.view, offers[0].scene.you) if offers else {}
    for offer in (each for each in offers if each.id in on_offer):
        if able := [site for site in offer.sites if not due or _leaves(due, offer, site)]:
            sites[offer.id] = able
        thing = offer.thing
        if isinstance(thing, Building):
            wishes[offer.id] = 0.8
        else:
            wishes[offer.id] = -1 if appeal(mind.view, thing.then, offer.scene) < 0 else 0.5
    what = mind.best(sites, wishes.__getitem__)
    worth = mind.worth if any(sites[what]) else {}
    where = mind.best(sites[what], lambda site: worth.get(site, 0))
    return {"what": what} | ({"where": where} if where else {})


def _leaves(due: dict[str, int], offer: Offer, site: str) -> bool:
    price = {id: each + due.get(id, 0) for id, each in offer.price(site).items() if each}
    return not short_of(offer.view, offer.scene.you, price)


@bot.answers(Buy, TakeAction)
def _spend(step: Spend, prompt: Form, mind: Mind) -> Answer:
    return best_offer(step.offers(mind.view), prompt, mind)


@bot.answers(Give)
def _keep_it(step: Give, prompt: Form, mind: Mind) -> Answer:
    return {}


@bot.answers(Commit)
def _bring_everything(step: Commit, prompt: Form, mind: Mind) -> Answer:
    return prompt.example()


@bot.after_battle
def _losses(battle: Battle, outcome: str, prompt: Form, mind: Mind) -> dict[str, Answer]:
    boxes: list[Number] = [box for _, box in items.at_risk(mind.view, battle)]
    return {box.key: int(mind.chance(0.1 if box.key.startswith(outcome) else 0.4)) for box in boxes}


_BRING = StandingOrder(
    "bring",
    "What I bring to a battle",
    (Commit,),
    (Policy("all", "All that I can spare"), Policy("none", "Nothing", plainest)),
)

BLOCK = Assembly(
    modules=(
        goes.module,
        rounds.module,
        items.module,
        standing_if(lambda it: any(ware.committed for ware in it.shop.values()), _BRING),
    ),
    phases={kind.does: in_rounds(kind) for kind in (Buy, TakeAction, Give)},
    bot=bot,
)
