"""The Teams block: fixed sides, or alliances that players declare."""

from itertools import cycle
from typing import Final

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.colours import COLOURS
from forlorn.campaign.crests import EMBLEMS
from forlorn.campaign.modules import Module
from forlorn.campaign.orders.kinds import Policy, StandingOrder
from forlorn.campaign.prompts import Answer, Choice, Form, Several
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.custom.blocks.assembly import Assembly, standing_if
from forlorn.rules.custom.blocks.order import order_of_play
from forlorn.rules.custom.sentences.scene import Overture, defined, friends
from forlorn.rules.mechanics.teams import choosing, standings
from forlorn.rules.mechanics.teams.choosing import ChangeTeams, ChooseTeams
from forlorn.rules.mechanics.teams.hooks import FRIENDS
from forlorn.rules.mechanics.teams.team import Team, teams
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.turns.hooks import MERITS
from forlorn.rules.mechanics.words import listed
from forlorn.rules.tools.judgement import Bot, Mind

_ALLIES_WANTED: Final = 0.3  # a bot's chance of offering each player an alliance

module, bot = Module(), Bot()
# The end ranks teams itself, because one may have won outright.
module.handlers += [each for each in standings.module.handlers if each[0] is not MERITS]
module.adds(FRIENDS)(friends)


class ChooseSides(ChooseTeams, frozen=True, tag="custom.teams"):
    text = "The players of a side win or lose together."

    def usual(self, view: View) -> list[Team]:
        banners = zip(defined(view).teams.sides.items(), cycle(COLOURS), cycle(EMBLEMS[::-1]))
        return [
            Team(
                id=id,
                audience=EVERYONE,
                name=side.name,
                colour=side.colour or colour,
                emblem=emblem,
            )
            for (id, side), colour, emblem in banners
        ]


class ChangeSides(ChangeTeams, frozen=True, tag="custom.change_teams"):
    text = "Whoever changes sides takes along all that they hold."


@module.adds(ACTS)
def _acts(view: View) -> list[Act]:
    return [ChangeSides(ORGANISER)] if teams(view) and not view.clock.finished else []


class CallDiplomacy(Step, frozen=True, tag="custom.diplomacy"):
    def run(self, tx: Transaction) -> None:
        if defined(tx).teams.kind == "declared":
            tx.then(*map(Declare, order_of_play(tx)))


class Declare(Question, frozen=True, tag="custom.declare"):
    def ask(self, view: View) -> Form:
        offers = {each.id: each.to for each in view.all(Overture)}
        choices = [
            Choice(p, view.name(p), "Has named you" * (self.actor in offers.get(p, ())), player=p)
            for p in remaining(view)
            if p != self.actor
        ]
        so_far = [each.id for each in choices if each.id in offers.get(self.actor, ())]
        return Form(
            title="Declare your alliances",
            text="Two players are allies for as long as each names the other.",
            fields=[Several(key="allies", label="Allied with", choices=choices, default=so_far)],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        before = friends(tx, self.actor)
        tx.put(Overture(id=self.actor, audience=EVERYONE, to=tuple(answer["allies"])))
        after = friends(tx, self.actor)
        changes = {
            "made an alliance with": [each for each in after if each not in before],
            "broke with": [each for each in before if each not in after],
            "offered an alliance to": [each for each in answer["allies"] if each not in after],
        }
        for verb, others in changes.items():
            if others:
                text = f"{tx.name(self.actor)} {verb} {listed(map(tx.name, others))}."
                tx.log(EVERYONE, text, player=self.actor, news_for=tuple(others), headline=True)


@bot.answers(ChooseSides)
def _as_dealt(step: ChooseSides, prompt: Form, mind: Mind) -> Answer:
    return {}


@bot.answers(Declare)
def _a_few(step: Declare, prompt: Form, mind: Mind) -> Answer:
    others = (player for player in remaining(mind.view) if player != step.actor)
    return {"allies": [player for player in others if mind.chance(_ALLIES_WANTED)]}


_KEEP = StandingOrder("alliances", "Alliances", (Declare,), (Policy("keep", "Keep them"),))

BLOCK = Assembly(
    modules=(module, choosing.module, standing_if(lambda it: it.teams.kind == "declared", _KEEP)),
    opening=lambda it: (ChooseSides(ORGANISER),) if it.teams.kind == "fixed" else (),
    phases={"diplomacy": lambda _: (CallDiplomacy(),)},
    bot=bot,
)
