"""Agendas as orders, and standing orders for what features and mega battles offer."""

from collections.abc import Iterator

from forlorn.campaign.orders.kinds import Ordering, Policy, StandingOrder, choosing, ordered
from forlorn.campaign.prompts import Answer, Choose, Form, Prompt, Several
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES, CAMPAIGN, LISTS
from forlorn.rules.games.flags.agendas.turn_end import RevealAgenda, can_score
from forlorn.rules.games.flags.agendas.warlords import ChooseAgendas, current, is_unspent, to_choose
from forlorn.rules.games.flags.features.income import Tithe
from forlorn.rules.games.flags.features.outlaws import JudgeOutlaws
from forlorn.rules.games.flags.features.ruins import FitOutBase, Transport
from forlorn.rules.games.flags.mega_rewards import TakePrize
from forlorn.rules.mechanics.challenges import orders as challenges
from forlorn.rules.mechanics.expansion import orders as expansion
from forlorn.rules.mechanics.features import orders as features
from forlorn.rules.mechanics.orders import sealing
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.words import listed


class NewAgendas(Ordering[ChooseAgendas]):
    question, phase, icon, personal = ChooseAgendas, "attendance", "email-lock", True

    def due(self, public: View, player: str) -> Iterator[ChooseAgendas]:
        if to_choose(public, player):
            yield ChooseAgendas(player)

    def word(self, view: View, step: ChooseAgendas) -> str:
        return "agendas"

    def summary(self, view: View, step: ChooseAgendas, answer: Answer) -> str:
        aims = (AGENDA_RULES(view).aim(answer[list]) for list in LISTS if list in answer)
        return f"Choose {listed(aim.title for aim in aims)}"

    def assume(self, tx: Transaction, step: ChooseAgendas, answer: Answer) -> None:
        step.resolve(tx, answer)


class Revealing(Ordering[RevealAgenda]):
    question, phase, icon = RevealAgenda, "scoring", "email-open"

    def due(self, public: View, player: str) -> Iterator[RevealAgenda]:
        if is_unspent(public, player, CAMPAIGN):
            yield RevealAgenda(player)

    def word(self, view: View, step: RevealAgenda) -> str:
        return "agenda"

    def summary(self, view: View, step: RevealAgenda, answer: Answer) -> str:
        return "Keep my agenda secret" if answer == "keep" else "Reveal my agenda as the turn ends"


def _once_it_scores(view: View, step: RevealAgenda, prompt: Choose) -> Answer:
    agenda = current(view, step.actor, CAMPAIGN)
    return "reveal" if agenda and can_score(view, agenda) else prompt.example()


def _richest(view: View, step: Question, prompt: Prompt) -> Answer:
    """An alien base gains the features that pay VP."""
    if not (isinstance(prompt, Form) and isinstance(field := prompt.fields[0], Several)):
        return prompt.example()
    book = FEATURE_RULES(view).features
    ids = sorted(
        (each.id for each in field.choices),
        key=lambda id: (not book[id].points, not book[id].vp_or_battle),
    )
    return {field.key: ids[: field.fewest]}


module = ordered(
    NewAgendas(),
    Revealing(),
    StandingOrder(
        "agenda",
        "My campaign agenda",
        (RevealAgenda,),
        (
            Policy("last", "Keep it secret until the last turn"),
            Policy("soon", "Reveal it as soon as it scores", _once_it_scores),
        ),
    ),
    StandingOrder(
        "taxes",
        "Hive cities",
        (Tithe,),
        (Policy("take", "Tax them"), Policy("decline", "Take nothing", choosing("decline"))),
    ),
    StandingOrder(
        "outlaws",
        "Outlaw stations",
        (JudgeOutlaws,),
        (
            Policy("keep", "Keep them while battles remain"),
            Policy("destroy", "Destroy them for VP", choosing("destroy")),
        ),
    ),
    StandingOrder(
        "finds",
        "Finds in ruins and wrecks",
        (Transport, FitOutBase, TakePrize),
        (Policy("best", "Choose for me", _richest),),
    ),
)

MODULES = (sealing.module, challenges.module, expansion.module, features.module, module)
