"""Calling a mega battle, and entering its finishing order."""

from collections.abc import Iterator, Sequence
from itertools import count

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Several, Text
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.ruleset import Module, Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import next_number
from forlorn.rules.mechanics.battles.entry import report_field
from forlorn.rules.mechanics.mega_battles.hooks import (
    AFTERWARDS,
    FOUGHT_ANOTHER_WAY,
    MEGA_BATTLE_OVER,
    NOT_NOW,
    WAY_FAULTS,
    WAYS,
)
from forlorn.rules.mechanics.mega_battles.records import USUAL_WAY, MegaBattle
from forlorn.rules.mechanics.mega_battles.scenarios import MEGA_RULES, OWN, PLANETSTRIKE
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import listed

OPENING_PLANETSTRIKE = Option(
    "planetstrike",
    "Opening Planetstrike",
    "no",
    {"no": "Go straight to the flag draft", "yes": "Fight for a spaceport first"},
    set_up_only=True,
)

module = Module(options=[OPENING_PLANETSTRIKE], data=[MEGA_RULES])


def to_fight(view: View) -> list[MegaBattle]:
    return [battle for battle in view.all(MegaBattle) if not battle.fought]


def reward(view: View, battle: MegaBattle) -> str:
    if battle.prize:
        lasts = "for the rest of the campaign" if battle.lasting else "for their next battle"
        return f"The winner has this {lasts}: {battle.prize}"
    return MEGA_RULES(view).battles[battle.scenario].reward or "The winner has the glory."


def afterwards(view: View) -> str:
    return " ".join(AFTERWARDS(view) if view.turn else ())


class BetweenTurns(Step, frozen=True, tag="mega.between_turns"):
    """Until attendance is taken, the organiser may call a mega battle."""

    over: bool = False

    def run(self, tx: Transaction) -> None:
        if self.over:
            tx.withdraw(lambda step: isinstance(step, CallMegaBattle))
        else:
            tx.offer(CallMegaBattle(ORGANISER), optional=True)


class OpenWithPlanetstrike(Step, frozen=True, tag="mega.planetstrike"):
    def run(self, tx: Transaction) -> None:
        if OPENING_PLANETSTRIKE(tx) == "yes":
            _call(tx, {"scenario": PLANETSTRIKE, "players": present(tx)})


def _entrants(view: View) -> list[Choice]:
    return [Choice(player, view.name(player), player=player) for player in present(view)]


class CallMegaBattle(Question, frozen=True, tag="mega.call"):
    def ask(self, view: View) -> Form | None:
        if len(present(view)) < 2:
            return None
        book = MEGA_RULES(view)

        def fault(answer: Answer) -> str:
            return next(iter(WAY_FAULTS(view, answer.get("way", USUAL_WAY), answer["players"])), "")

        def preview(answer: Answer) -> Iterator[Note]:
            battle = _draft(view, answer)
            yield Note(battle.title, reward(view, battle), icon="trophy")
            yield Note("Afterwards", afterwards(view), icon="email-lock")

        return Form(
            title="Call a mega battle",
            text=f"All who wish fight at one table, with {book.points:,} points, for no VP.",
            topic="Calling a mega battle",
            fields=list(self._fields(view)),
            fault=fault,
            confirm="Call it",
            preview=preview,
        )

    def _fields(self, view: View) -> Iterator[Field]:
        scenarios = {
            id: each for id, each in MEGA_RULES(view).battles.items() if id != PLANETSTRIKE
        }
        choices = [
            Choice(
                id,
                "One of your own" if id == OWN else each.title,
                blocked=next(iter(NOT_NOW(view, id)), ""),
                icon=each.icon,
            )
            for id, each in scenarios.items()
        ]
        yield Select(key="scenario", label="Which?", choices=choices)
        yield Text(key="title", label="Its title", when=("scenario", [OWN]))
        yield Text(key="about", label="Its rules", longest=2000, lines=3, when=("scenario", [OWN]))
        no_reward = ("scenario", [id for id, each in scenarios.items() if not each.reward])
        yield Text(
            key="prize",
            label="The winner's prize",
            help="It is printed on their sheets.",
            longest=200,
            when=no_reward,
        )
        spans = [Choice("campaign", "For good"), Choice("battle", "One battle")]
        yield Select(
            key="lasts", label="It lasts", choices=spans, default="campaign", when=no_reward
        )
        if ways := WAYS(view):
            usual = Choice(USUAL_WAY, "By rules that you agree on")
            yield Select(key="way", label="Fought", choices=[usual, *ways], default=USUAL_WAY)
        yield Several(
            key="players",
            label="Who plays?",
            choices=_entrants(view),
            fewest=2,
            default=present(view),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _call(tx, answer)
        tx.then(BetweenTurns())


def _draft(view: View, answer: Answer) -> MegaBattle:
    scenario = MEGA_RULES(view).battles[answer["scenario"]]
    ids = (f"{view.turn}/{answer['scenario']} {game}" for game in count(1))
    return MegaBattle(
        id=next(id for id in ids if not view.find(MegaBattle, id)),
        audience=EVERYONE,
        turn=view.turn,
        number=next_number(view),
        scenario=answer["scenario"],
        title=answer.get("title") or scenario.title,
        about=answer.get("about") or scenario.about,
        prize=answer.get("prize", ""),
        lasting=answer.get("lasts") != "battle",
        way=answer.get("way", USUAL_WAY),
        players=tuple(answer["players"]),
    )


def _call(tx: Transaction, answer: Answer) -> None:
    battle = _draft(tx, answer)
    tx.put(battle)
    text = f"A mega battle was called: {battle.title}."
    tx.log(EVERYONE, text, news_for=battle.players, headline=True)
    if battle.way == USUAL_WAY:
        tx.then(EnterFinish(ORGANISER, battle.id))
    else:
        FOUGHT_ANOTHER_WAY(tx, battle)


def finish_field(players: Sequence[Choice], when: tuple[str, list[str]] | None = None) -> Several:
    return Several(
        key="order",
        label="The finishing order, winner first",
        help="Leave out anyone who did not play.",
        choices=players,
        fewest=2,
        ranked=True,
        when=when,
    )


class EnterFinish(Question, frozen=True, tag="mega.finish"):
    battle: str

    def ask(self, view: View) -> Form:
        battle, entrants = view.get(MegaBattle, self.battle), _entrants(view)
        too_few = "" if entrants[1:] else "Too few players are left."
        outcomes = [
            Choice("fought", "It was fought", blocked=too_few),
            Choice("off", "Call it off"),
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            if order := answer.get("order"):
                yield Note(f"{view.name(order[0])} wins", reward(view, battle), player=order[0])

        return Form(
            title=battle.title,
            text="Its sheet is in the turn pack. Enter how it ended, and play goes on.",
            topic="Calling a mega battle",
            fields=[
                Select(
                    key="outcome",
                    label="What happened?",
                    choices=outcomes,
                    default="off" if too_few else "fought",
                ),
                *([] if too_few else [finish_field(entrants, ("outcome", ["fought"]))]),
                report_field(),
            ],
            blind={"outcome": "off"},
            confirm="Enter result",
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle = tx.get(MegaBattle, self.battle)
        if answer["outcome"] == "fought":
            decide(tx, tx.update(battle, report=answer["report"]), answer["order"])
        else:
            call_off(tx, battle)


def decide(tx: Transaction, battle: MegaBattle, order: Sequence[str]) -> None:
    battle = tx.update(battle, players=tuple(order), fought=True)
    winner, *rest = map(tx.name, order)
    text = f"{battle.title}: {winner} won, ahead of {listed(rest)}. {afterwards(tx)}".rstrip()
    tx.log(EVERYONE, text, player=order[0], news_for=battle.players, headline=True)
    MEGA_BATTLE_OVER(tx, battle)


def call_off(tx: Transaction, battle: MegaBattle) -> None:
    tx.delete(battle)
    tx.log(EVERYONE, f"The mega battle was called off: {battle.title}.", headline=True)


@module.adds(NOT_NOW)
def _fought_already(view: View, scenario: str) -> Iterator[str]:
    if MEGA_RULES(view).battles[scenario].once:
        for battle in view.all(MegaBattle):
            if battle.scenario == scenario and battle.fought:
                yield f"{view.name(battle.players[0])} has won it, and it is fought only once."
