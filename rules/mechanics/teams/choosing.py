"""Choosing teams, joining one, and changing sides."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select, Several, Text
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import unsettled
from forlorn.rules.mechanics.corrections.correction import Correction
from forlorn.rules.mechanics.corrections.hooks import CANNOT_LEAVE, JOIN_FIELDS, JOINED
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.teams.team import Team, allies, line_up, members, team_of, teams
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.mechanics.words import listed

module = Module()


class ChooseTeams(Question, frozen=True):
    """A rule set gives it a tag, its words and its teams."""

    text: ClassVar[str]

    @abstractmethod
    def usual(self, view: View) -> Sequence[Team]:
        """Each with no players, and an id that reads in "the first side"."""

    def ask(self, view: View) -> Form:
        def preview(answer: Answer) -> Iterator[Note]:
            for team in _chosen(view, usual, answer):
                yield Note(team.name, listed(map(view.name, team.players)), icon="flag-variant")

        usual, players = self.usual(view), tuple(remaining(view))
        dealt = [replace(team, players=players[n :: len(usual)]) for n, team in enumerate(usual)]
        form = _form(view, dealt, "Choose sides", self.text)
        return form.but(topic="Sides", preview=preview)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for team in _chosen(tx, self.usual(tx), answer):
            tx.put(team)
            tx.log(EVERYONE, line_up(tx, team), headline=True)


class ChangeTeams(Correction, frozen=True):
    """A rule set gives it a tag, and says what becomes of what has been won."""

    text: ClassVar[str]

    noun = "The sides"

    def form(self, view: View) -> Form:
        def fault(answer: Answer) -> str:
            now = {p: team.id for team in _chosen(view, teams(view), answer) for p in team.players}
            for player in (each for battle in unsettled(view) for each in battle.sides):
                if (team := team_of(view, player)) and team.id != now[player]:
                    when = worded(view, "this turn")
                    return f"{view.name(player)} has a battle {when}, so cannot change sides."
            return form.fault(answer)

        form = _form(view, teams(view), "Change the sides", self.text)
        return form.but(fault=fault)

    def effect(self, view: View, answer: Answer) -> str:
        return " ".join(line_up(view, team) for team in _chosen(view, teams(view), answer))

    def apply(self, tx: Transaction, answer: Answer) -> None:
        for team in _chosen(tx, teams(tx), answer):
            tx.put(team)


def _form(view: View, before: Sequence[Team], title: str, text: str) -> Form:
    def fault(answer: Answer) -> str:
        chosen = _chosen(view, before, answer)
        if len({team.name.casefold() for team in chosen if team.name}) < len(chosen):
            return "Give each side a name of its own."
        if sum(len(team.players) for team in chosen) > len(view.players):
            return "Nobody can be on two sides."
        manned = all(members(view, team) for team in chosen)
        return "" if manned else "Each side needs at least one player."

    players = [Choice(player.id, player.name, player=player.id) for player in view.players]
    names = (Text(key=f"{t.id}_name", label=f"The {t.id} side", default=t.name) for t in before)
    picks = (
        Several(
            key=team.id,
            label=f"Who is on the {team.id} side?",
            help=f"Everyone else is on the {before[-1].id}.",
            choices=players,
            default=list(team.players),
        )
        for team in before[:-1]
    )
    return Form(title=title, text=text, fields=[*names, *picks], fault=fault)


def _chosen(view: View, before: Sequence[Team], answer: Answer) -> list[Team]:
    everyone, picks = [player.id for player in view.players], [answer[t.id] for t in before[:-1]]
    rest = set(everyone).difference(*picks)
    return [
        replace(team, name=answer[f"{team.id}_name"], players=tuple(p for p in everyone if p in on))
        for team, on in zip(before, [*picks, rest], strict=True)
    ]


def team_field(view: View, default: str | None = None) -> Select:
    choices = [Choice(team.id, team.name, player=team.id) for team in teams(view)]
    return Select(key="side", label="Side", choices=choices, default=default)


@module.adds(JOIN_FIELDS)
def _which_team(view: View) -> Iterator[Select]:
    if teams(view):
        yield team_field(view, min(teams(view), key=lambda team: len(members(view, team))).id)


@module.on(JOINED)
def _enlist(tx: Transaction, player: str, answer: Answer) -> None:
    if "side" in answer:
        team = tx.get(Team, answer["side"])
        tx.update(team, players=(*team.players, player))
        tx.log(EVERYONE, f"{tx.name(player)} joined {team.name}.", player=player, headline=True)


@module.adds(CANNOT_LEAVE)
def _last_of_a_team(view: View, player: str) -> Iterator[str]:
    if (team := team_of(view, player)) and not allies(view, player):
        yield f"Nobody else fights for {team.name}, so someone has to take over."
