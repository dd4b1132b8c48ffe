"""Calling a mega battle, and entering its finishing order."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Several, Text
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, Result, announce, next_number, rivals_of
from forlorn.rules.mechanics.battles.entry import ResultQuestion, report_field
from forlorn.rules.mechanics.mega_battles import hooks
from forlorn.rules.mechanics.mega_battles.records import MEGA, USUAL_WAY, MegaTerms
from forlorn.rules.mechanics.mega_battles.scenarios import MEGA_RULES, OWN, PLANETSTRIKE
from forlorn.rules.mechanics.turns.attendance import present

module = Module(data=[MEGA_RULES])


def reward(view: View, terms: MegaTerms) -> str:
    if terms.prize:
        lasts = "for the rest of the campaign" if terms.lasting else "for their next battle"
        return f"The winner has this {lasts}: {terms.prize}"
    return MEGA_RULES(view).battles[terms.scenario].reward or "The winner has the glory."


def army_for(view: View, terms: MegaTerms) -> str:
    rules = MEGA_RULES(view)
    return rules.battles[terms.scenario].army or f"Any army of {rules.points:,} points"


def winner_of(view: View, scenario: str) -> str:
    for terms in view.all(MegaTerms):
        if terms.winner and terms.scenario == scenario:
            return terms.winner
    return ""


def placed(view: View, battle: Battle) -> str:
    return f"{view.name(battle.winner)} won, ahead of {rivals_of(view, battle, battle.winner)}"


def afterwards(view: View) -> str:
    return " ".join(hooks.AFTERWARDS(view) if view.turn else ())


class BetweenTurns(Step, frozen=True, tag="mega.between_turns"):
    """Until attendance is taken, the organiser may call a mega battle."""

    over: bool = False

    def run(self, tx: Transaction) -> None:
        if self.over:
            tx.withdraw(lambda step: isinstance(step, CallMegaBattle))
        else:
            tx.offer(CallMegaBattle(ORGANISER), optional=True)


def _entrants(view: View) -> list[Choice]:
    return [Choice(player, view.name(player), player=player) for player in present(view)]


class CallMegaBattle(Question, frozen=True, tag="mega.call"):
    def ask(self, view: View) -> Form | None:
        if len(present(view)) < 2:
            return None
        rules = MEGA_RULES(view)

        def fault(answer: Answer) -> str:
            return next(
                iter(hooks.WAY_FAULTS(view, answer.get("way", USUAL_WAY), answer["players"])), ""
            )

        def preview(answer: Answer) -> Iterator[Note]:
            terms = _draft(view, answer)
            yield Note(terms.title, reward(view, terms), icon="trophy")
            yield Note("Afterwards", afterwards(view), icon="email-lock")

        return Form(
            title="Call a mega battle",
            text=f"All who wish fight at one table, with {rules.points:,} points, for no VP.",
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
                blocked=next(iter(hooks.NOT_NOW(view, id)), ""),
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
        if ways := hooks.WAYS(view):
            usual = Choice(USUAL_WAY, "By a house mission, or rules of your own")
            yield Select(key="way", label="Fought", choices=[usual, *ways], default=USUAL_WAY)
        yield Several(
            key="players",
            label="Who plays?",
            choices=_entrants(view),
            fewest=2,
            default=present(view),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        call_battle(tx, answer)
        tx.then(BetweenTurns())


def _draft(view: View, answer: Answer) -> MegaTerms:
    scenario = MEGA_RULES(view).battles[answer["scenario"]]
    ids = (f"{view.turn}/{answer['scenario']} {game}" for game in count(1))
    return MegaTerms(
        id=next(id for id in ids if not view.find(MegaTerms, id)),
        audience=EVERYONE,
        scenario=answer["scenario"],
        title=answer.get("title") or scenario.title,
        about=answer.get("about") or scenario.about,
        prize=answer.get("prize", ""),
        lasting=answer.get("lasts") != "battle",
    )


def call_battle(tx: Transaction, answer: Answer) -> None:
    terms = _draft(tx, answer)
    battle = Battle(
        id=terms.id,
        audience=EVERYONE,
        turn=tx.turn,
        number=next_number(tx),
        kind=MEGA,
        label="Mega battle",
        sides=tuple(answer["players"]),
        way=answer.get("way", USUAL_WAY),
    )
    tx.put(terms)
    tx.put(battle)
    announce(tx, battle, f"A mega battle was called: {terms.title}.")
    if battle.way == USUAL_WAY:
        tx.then(EnterFinish(ORGANISER, battle.id))
    else:
        hooks.FOUGHT_ANOTHER_WAY(tx, battle)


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


class EnterFinish(ResultQuestion, frozen=True, tag="mega.finish"):
    def ask(self, view: View) -> Form:
        terms, entrants = view.get(MegaTerms, self.battle), _entrants(view)
        too_few = "" if entrants[1:] else "Too few players are left."
        outcomes = [
            Choice("fought", "It was fought", blocked=too_few),
            Choice("off", "Call it off"),
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            if order := answer.get("order"):
                yield Note(f"{view.name(order[0])} wins", reward(view, terms), player=order[0])

        return Form(
            title=terms.title,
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
        order = answer["order"] if answer["outcome"] == "fought" else ()
        decide(tx, tx.get(Battle, self.battle), order, answer["report"])


def decide(tx: Transaction, battle: Battle, order: Sequence[str], report: str) -> None:
    """With no finishing order, it is called off. It is filed at once, before the turn's battles."""
    terms = tx.get(MegaTerms, battle.id)
    tx.delete(battle)
    if not order:
        tx.delete(terms)
        tx.log(EVERYONE, f"The mega battle was called off: {terms.title}.", headline=True)
        return
    result = Result(order[0], report=report, scores=battle.scores)
    battle = replace(battle, sides=tuple(order), stage="settled", result=result)
    tx.file(battle)
    tx.update(terms, winner=battle.winner)
    announce(tx, battle, f"{terms.title}: {placed(tx, battle)}. {afterwards(tx)}".rstrip())
    hooks.MEGA_BATTLE_OVER(tx, battle)


@module.adds(hooks.NOT_NOW)
def _fought_already(view: View, scenario: str) -> Iterator[str]:
    if MEGA_RULES(view).battles[scenario].once and (winner := winner_of(view, scenario)):
        yield f"{view.name(winner)} has won it, and it is fought only once."
