"""What players hide from each other during a battle, and their slips."""

from collections.abc import Iterator
from typing import Literal

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.records import EVERYONE, Record, only
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import (
    is_crusade,
    is_in_play,
    mission_of,
    rounds_of,
    size_of,
    tables,
)
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableState
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.display import hooks

Kind = Literal["agendas", "bid", "reserves", "role", "note", "die"]

_TITLES: dict[Kind, str] = {
    "agendas": "Agendas",
    "bid": "Bid",
    "reserves": "Reserves",
    "role": "Role",
    "note": "Note",
    "die": "The hidden die",
}

module = Module()


class Secret(Record, frozen=True, kw_only=True, tag="treachery_secret"):
    """That it exists is always public knowledge. Only what it says is hidden."""

    table: str
    kind: Kind
    player: str  # "" for the hidden die
    words: str
    number: int = 0
    choices: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{_TITLES[self.kind]}: {self.words}"


def keep(
    play: TablePlaying, kind: Kind, player: str, words: str, number: int = 0, *choices: str
) -> Secret:
    secret = Secret(
        id=f"{play.id}/{kind}/{player}/{play.card.round}",
        audience=only(player) if player else (),
        table=play.id,
        kind=kind,
        player=player,
        words=words,
        number=number,
        choices=choices,
    )
    play.view.put(secret)
    return secret


def kept(play: TablePlay, kind: Kind) -> list[Secret]:
    """Those that the view may see, each player's oldest first."""
    return [each for each in play.view.all(Secret) if (each.table, each.kind) == (play.id, kind)]


def owing(play: TablePlay, kind: Kind) -> list[str]:
    """The players who did not give it ahead."""
    given = {secret.player for secret in kept(play, kind)}
    return [player for player in play.order if player not in given]


def show(play: TablePlaying, secret: Secret, player: str) -> None:
    if secret.audience != EVERYONE:
        play.view.update(secret, audience=only(*secret.audience, player))


def reveal(play: TablePlaying, kind: Kind) -> dict[str, Secret]:
    """Make each player's latest public, in turn order."""
    latest = {secret.player: secret for secret in kept(play, kind)}
    owners = [player for player in (*play.order, "") if player in latest]
    return {player: play.view.update(latest[player], audience=EVERYONE) for player in owners}


def _hidden(view: View) -> list[Secret]:
    return [secret for secret in view.all(Secret) if secret.audience != EVERYONE]


@module.adds(hooks.SECRET_TITLES)
def _titles(view: View, player: str) -> Iterator[str]:
    for secret in _hidden(view):
        if player == secret.player or (not secret.player and view.seat == player):
            yield secret.title


@module.adds(hooks.SECRETS)
def _slip(view: View) -> Iterator[Section]:
    for table in tables(view):
        if view.seat not in table.sides or table.result or not is_in_play(view, table):
            continue
        if view.find(TableState, table.id):
            known = tuple(_note(view, each) for each in _hidden(view) if each.table == table.id)
            if known:  # or each player would be printed an empty slip
                yield Section(f"Your secrets: {table.title}", known)
        else:
            yield Section(f"To write down in secret: {table.title}", tuple(_blanks(view, table)))


def _note(view: View, secret: Secret) -> Note:
    theirs = secret.player not in ("", view.seat)
    whose = f"Written by {view.name(secret.player)}." if theirs else ""
    return Note(secret.title, whose, icon="eye-off")


def _blanks(view: View, table: Battle) -> Iterator[Note]:
    """For a table that plays without the companion."""
    rules, mission, line = TREACHERY_RULES(view), mission_of(view, table), "_" * 32

    def ticks(text: str, *choices: object) -> str:
        return "\n".join([text, *(f"( ) {choice}" for choice in choices)])

    if is_crusade(table):
        agendas = [f"{each.title}: {each.text}" for each in rules.agendas.rows]
        choose = f"Choose {size_of(view, table).agendas}, and reveal them together."
        yield Note(f"{rules.agendas.title} (house rule)", ticks(choose, *agendas))
    bids = (f"{bid} CP" for bid in range(rules.highest_bid + 1))
    yield Note("Your bid", ticks("For turn order.", *bids))
    yield Note("Reserves and transports", f"Off the battlefield: {line}\nEmbarked: {line}")
    if mission.roles:
        yield Note("Your true role", ticks("You may declare the other.", *mission.roles))
    if "investigate" in mission.deeds:
        for number in range(1, rounds_of(view, table) + 1):
            yield Note(f"Note for round {number}", ticks("", "Did nothing", "Sabotaged the device"))
