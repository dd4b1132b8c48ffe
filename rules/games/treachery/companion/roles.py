"""Secret roles, and what the players claim them to be."""

from typing import ClassVar

from forlorn.campaign.prompts import Answer, Choice, Choose, Form, Select
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion


def _roles(play: TablePlay) -> list[Choice]:
    return [Choice(role, role) for role in play.mission.roles]


def are_due(play: TablePlay) -> bool:
    return bool(play.mission.roles) and play.card.round == 1


class ChooseRole(TableQuestion, frozen=True, tag="treachery.role"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Secret roles"

    def prompt(self, play: TablePlay) -> Choose:
        text = "It stays hidden until the battle ends. What you declare need not be true."
        return Choose(title="your true role", text=text, choices=_roles(play))

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        keep(play, "role", self.actor, answer)


class DeclareRoles(TableQuestion, frozen=True, tag="treachery.declare_roles"):
    topic: ClassVar[str] = "Secret roles"

    def prompt(self, play: TablePlay) -> Form:
        return Form(
            title="declare roles",
            text="In turn order, each player names a role. Anyone may lie.",
            fields=[Select(key=p.id, label=p.label, choices=_roles(play)) for p in play.players()],
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        play.change(declared=answer)
        for player, role in answer.items():
            play.log(f"{play.view.name(player)} declared: {role}.", player)


def reveal_roles(play: TablePlaying) -> None:
    for player, secret in reveal(play, "role").items():
        lied = play.state.declared.get(player, secret.words) != secret.words
        text = f"the true role of {play.view.name(player)} was {secret.words}."
        play.log(f"{text} They lied." if lied else text, player)
