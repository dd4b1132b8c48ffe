"""A game just big enough to try each of the engine's promises.

The player in turn does deeds, one to an answer, until they pass to the next or end the turn.
"""

from random import Random

from forlorn.campaign import acts
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import Choice, Choose, Form, Number, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, UMPIRE, LedgerLine, LogLine, Record, only
from forlorn.campaign.ruleset import Option, Phase, RuleSet
from forlorn.campaign.steps import Question, Step
from forlorn.map.files import read_map

ANN, BO = "p1", "p2"
PRIZE = Option("prize", "VP for scoring", 1, low=1, high=9)


class Plot(Record, frozen=True, kw_only=True, tag="toy.plot"):
    words: str


class NewTurn(Step, frozen=True, tag="toy.new_turn"):
    def run(self, tx):
        tx.update(tx.clock, turn=tx.turn + 1, phase="deeds")
        tx.log(EVERYONE, f"Turn {tx.turn} begins.")
        tx.then(Act(ANN))


class Scheme(Question, frozen=True, tag="toy.scheme"):
    private = True

    def ask(self, view):
        old = view.find(Plot, self.actor)
        words = Text(key="words", label="Plot", default=old.words if old else "")
        return Form(title="Write a plot", fields=[words])

    def resolve(self, tx, answer):
        tx.put(Plot(id=self.actor, audience=only(self.actor), words=answer["words"]))
        tx.log(only(self.actor), f"You plot: {answer['words']}")


class Boast(Question, frozen=True, tag="toy.boast"):
    def ask(self, view):
        return Choose(title="Boast", choices=[Choice("loudly", "Loudly"), Choice("no", "No")])

    def resolve(self, tx, answer):
        tx.log(EVERYONE, f"Boast: {answer}")


class Dare(Question, frozen=True, tag="toy.dare"):
    def ask(self, view):
        return Choose(title="Dare", choices=[Choice("yes", "Yes"), Choice("no", "No")])

    def resolve(self, tx, answer):
        if answer == "yes":
            tx.then(Gamble(self.actor))


class Bow(Question, frozen=True, tag="toy.bow"):
    """Has one legal answer."""

    def ask(self, view):
        choices = [Choice("low", "Low"), Choice("no", "No", blocked="Manners.")]
        return Choose(title="Bow", choices=choices)

    def resolve(self, tx, answer):
        tx.log(EVERYONE, f"Bow: {answer}")


class Gamble(Step, frozen=True, tag="toy.gamble"):
    player: str

    def run(self, tx):
        gamble(tx, self.player)


def score(tx, player):
    tx.award(player, "vp", PRIZE(tx), "deed", "Scored")
    tx.log(EVERYONE, "Scored.", player=player)


def gamble(tx, player, dice="2D6", audience=EVERYONE):
    total = tx.roll(audience, dice, "Fortune", by=player, subject=player)
    tx.award(player, "vp", total, "dice", "Gambled")
    tx.log(audience, f"Gambled for {total}.")


def spree(tx, player):
    score(tx, player)
    gamble(tx, player)
    gamble(tx, player, "D3")


def cheat(tx, player):
    score(tx, player)
    raise Refusal("No cheating.")


def stumble(tx, player):
    score(tx, player)
    raise ZeroDivisionError


def rival(player):
    return BO if player == ANN else ANN


DEEDS = {
    "score": score,
    "gamble": gamble,
    "spree": spree,
    "cheat": cheat,
    "stumble": stumble,
    "horde": lambda tx, player: gamble(tx, player, "101D6"),
    "sneak": lambda tx, player: gamble(tx, player, audience=only(player)),
    "tempt": lambda tx, player: (score(tx, player), tx.then(Gamble(player))),
    "duel": lambda tx, player: tx.log(EVERYONE, str(tx.roll_each([ANN, BO], "Duel"))),
    "scheme": lambda tx, player: tx.then(Scheme(player)),
    "confess": lambda tx, player: tx.update(tx.get(Plot, player), audience=EVERYONE),
    "spy": lambda tx, player: tx.find(Plot, rival(player)),
    "bow": lambda tx, player: tx.then(Bow(player)),
    "goad": lambda tx, player: tx.offer(Boast(rival(player)), optional=True),
    "dare": lambda tx, player: tx.offer(Dare(rival(player)), optional=True),
    "demand": lambda tx, player: tx.offer(Boast(rival(player)), optional=False),
}


class Act(Question, frozen=True, tag="toy.act"):
    def ask(self, view):
        return Choose(title="Act", choices=[Choice(id, id) for id in (*DEEDS, "pass", "end")])

    def resolve(self, tx, answer):
        if answer == "end":
            score(tx, self.actor)
            tx.then(NewTurn())
        elif answer == "pass":
            tx.then(Act(rival(self.actor)))
        else:
            DEEDS[answer](tx, self.actor)
            tx.then(self)

    def in_line(self, view):
        return Note("To act")


class Gift(acts.Act, frozen=True, tag="toy.gift"):
    player: str

    def listing(self, view):
        return Note(f"Gift to {view.name(self.player)}", label="Gifts", player=self.player)

    def ask(self, view):
        return Form(title="Gift", fields=[Number(key="vp", label="VP", high=9)])

    def resolve(self, tx, answer):
        tx.award(self.player, "vp", answer["vp"], "gift", "A gift")


module = Module(options=[PRIZE])
module.adds(acts.ACTS)(lambda view: [Gift(ORGANISER, player.id) for player in view.players])

TOY = RuleSet(
    id="toy",
    title="The toy",
    summary="For tests.",
    map="forlorn",
    books=(),
    most_players=4,
    currencies=("vp",),
    opening=(NewTurn(),),
    phases=(Phase("deeds", "Deeds", ()),),
    modules=(module,),
)


def founding(entrants=("Ann", "Bo"), name="Toy war", **options):
    seated = [each if isinstance(each, Entrant) else Entrant(each) for each in entrants]
    return Founding(name=name, rules=TOY, map=read_map("forlorn"), entrants=seated, options=options)


def found(path=None, **choices):
    campaign = Campaign.found(founding(**choices), generator=Random(1))
    if path:
        campaign.save_as(path)
    return campaign


def reopen(path):
    return Campaign.open(path, {"toy": TOY})


def asked(campaign, seat=UMPIRE):
    return campaign.prompts(seat)[0]


def play(campaign, *answers, dice=()):
    for answer in answers:
        campaign.answer(asked(campaign).id, answer, dice)


def vp(campaign, player=ANN):
    return campaign.view().total(player, "vp")


def log(view):
    return [line.text for line in view.filed(LogLine)]


def everything(campaign):
    """All that anyone can learn of a campaign, but for its prompts' ids."""
    view = campaign.view(UMPIRE)
    return (
        sorted(map(repr, campaign.journal.records())),
        [view.total(player.id, "vp") for player in view.players],
        view.all(Plot),
        view.clock,
        view.filed(LogLine),
        view.filed(LedgerLine),
        list(campaign.journal.entries()),
        [(each.actor, each.title) for each in campaign.prompts(UMPIRE)],
    )
