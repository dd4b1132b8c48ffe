"""Secret roles, and what the players claim them to be."""

from collections.abc import Iterator
from typing import ClassVar

from forlorn.campaign.prompts import Answer, Choice, Choose, Select
from forlorn.rules.games.treachery.companion.secrets import keep, reveal
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion

_HIDDEN = "It scores at the end, and stays hidden until then. What you declare need not be true."


def _roles(play: TablePlay) -> list[Choice]:
    return [Choice(role, role) for role in play.mission.roles]


def role_field(play: TablePlay) -> Iterator[Select]:
    if play.mission.roles:
        label = "Your true role"
        yield Select(key="role", label=label, group="Role", choices=_roles(play), help=_HIDDEN)


class ChooseRole(TableQuestion, frozen=True, tag="treachery.role"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Secret roles"

    def prompt(self, play: TablePlay) -> Choose:
        return Choose(title="your true role", text=_HIDDEN, choices=_roles(play))

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        keep(play, "role", self.actor, answer)


def claim_fields(play: TablePlay) -> Iterator[Select]:
    group = "In turn order, each player declares a role, and may lie"
    for each in play.players() if play.mission.roles and not play.state.declared else ():
        yield Select(key=f"{each.id}_claims", label=each.label, group=group, choices=_roles(play))


def hear_claims(play: TablePlaying, answer: Answer) -> None:
    for player in play.order:
        if role := answer.get(f"{player}_claims"):
            play.change(declared=play.state.declared | {player: role})
            play.log(f"{play.view.name(player)} declared: {role}.", player)


def reveal_roles(play: TablePlaying) -> None:
    for player, secret in reveal(play, "role").items():
        lied = play.state.declared.get(player, secret.words) != secret.words
        text = f"the true role of {play.view.name(player)} was {secret.words}."
        play.log(f"{text} They lied." if lied else text, player)
