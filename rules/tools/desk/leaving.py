"""A player leaves, at any point of a turn. Their holdings go neutral, freeze or pass on."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.players import Player
from forlorn.campaign.prompts import Answer, Choice, Form, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, Result, announce, summary
from forlorn.rules.mechanics.battles.entry import unplayed_battles
from forlorn.rules.mechanics.battles.hooks import BATTLES_OPENED
from forlorn.rules.mechanics.corrections.hooks import CANNOT_LEAVE, LEFT
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.turns.attendance import has_left, remaining
from forlorn.rules.mechanics.words import count
from forlorn.rules.tools.desk.styling import MENU, banner_fault, banner_fields, seated

NEUTRAL: Final = "neutral"
FROZEN: Final = "frozen"
REPLACEMENT: Final = "replacement"
_ON_A_MAP: Final = (
    "Their holdings",
    ("Go neutral", "They leave the map, for anyone to take"),
    ("Freeze", "They stay, and nobody may attack them"),
)
_IN_A_LEAGUE: Final = (
    "Their place",
    ("Give it up", "Their results stand, and they are not paired again"),
    ("Keep it open", "The same, but they can come back"),
)

module = Module()


class Leave(Act, frozen=True, tag="desk.leave"):
    player: str

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label=f"{MENU} › A player leaves", player=self.player)

    def ask(self, view: View) -> Form:
        player, needed = view.get(Player, self.player), [*CANNOT_LEAVE(view, self.player), ""][0]
        label, neutral, frozen = _ON_A_MAP if view.rules.map else _IN_A_LEAGUE
        outcomes = [
            Choice(NEUTRAL, *neutral, needed),
            Choice(FROZEN, *frozen, needed),
            Choice(REPLACEMENT, "Pass to a replacement", "With the score, secrets and battles"),
        ]

        gentlest = REPLACEMENT if needed else FROZEN  # they can come back to it

        def preview(answer: Answer) -> Iterator[Note]:
            if answer["holdings"] == REPLACEMENT:
                yield Note(f"{answer['name']} takes over from here", "The PIN is cleared.")
                return
            if answer["holdings"] == NEUTRAL and (flags := flags_of(view, player.id)):
                yield Note(
                    f"{count(len(flags), 'territory', 'territories')} will fall empty",
                    icon="flag-off",
                )
            for battle in unplayed_battles(view):
                if player.id in battle.sides and not battle.sides[2:]:
                    text = f"{view.name(battle.opponent(player.id))} wins by forfeit."
                    yield Note(f"Battle {battle.number}: {battle.title}", text, icon="sword-cross")
            yield Note(f"{player.name} is asked nothing more, and cannot win", player=player.id)

        return Form(
            title=f"{player.name} leaves",
            fields=[
                Select(key="holdings", label=label, choices=outcomes, default=gentlest),
                *banner_fields(view, player, when=("holdings", [REPLACEMENT])),
            ],
            fault=banner_fault(view, player),
            preview=preview,
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, fate = tx.get(Player, self.player), answer["holdings"]
        if fate == REPLACEMENT:
            # The seat is the same, so all that waits for it simply carries on.
            successor = seated(tx, answer, player)
            tx.put(replace(successor, holder=f"{player.holder}/{successor.name}"))
            tx.clear_pin(player.id)
            text = f"{player.name} left the campaign, and {successor.name} took over."
            tx.log(EVERYONE, text, player=player.id, headline=True)
            return
        tx.update(player, gone=fate)
        tx.upset()
        became = "went neutral" if fate == NEUTRAL else "are frozen"
        text = f"{player.name} left the campaign."
        if flags_of(tx, player.id):
            text += f" Their holdings {became}."
        tx.log(EVERYONE, text, player=player.id, headline=True)
        forfeit(tx)
        LEFT(tx, player.id)


class ComeBack(Act, frozen=True, tag="desk.come_back"):
    player: str

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label=f"{MENU} › A player returns", player=self.player)

    def ask(self, view: View) -> Form:
        back = "Their frozen holdings are in play again" if view.rules.map else "Their score stands"
        return Form(
            title=f"{view.name(self.player)} returns",
            text=f"{back}, and they are asked like anyone else.",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player = tx.update(tx.get(Player, self.player), gone="")
        tx.upset()
        tx.log(EVERYONE, f"{player.name} came back.", player=player.id, headline=True)


@module.on(BATTLES_OPENED)  # for one that was carried over, or still being arranged
def forfeit(tx: Transaction) -> None:
    for battle in unplayed_battles(tx):
        ready = [side for side in battle.sides if not has_left(tx, side)]
        if len(ready) < 2:
            result = Result(ready[0], "forfeit") if ready else Result("", "void")
            _call_off(tx, tx.update(battle, stage="final", result=result))


def _call_off(tx: Transaction, battle: Battle) -> None:
    tx.withdraw(lambda step: getattr(step, "battle", "") == battle.id)
    announce(tx, battle, f"Battle {battle.number} is off: {summary(tx, battle)}.")


@module.adds(CANNOT_LEAVE)
def _too_few(view: View, player: str) -> Iterator[str]:
    if len(remaining(view)) <= (fewest := view.rules.fewest_players):
        yield f"{view.rules.title} needs {fewest} players, so someone has to take over."


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        yield from (Leave(ORGANISER, player) for player in remaining(view))
        yield from (ComeBack(ORGANISER, p.id) for p in view.players if p.gone == FROZEN)
