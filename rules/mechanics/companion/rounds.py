"""The course of a battle: each round's rolls, and the roll for whether there is another."""

from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.hooks import SPECIAL_ROLL
from forlorn.rules.mechanics.battles.script import Event, Script
from forlorn.rules.mechanics.companion.scorecard import Scorecard, tell


def has_deployment(script: Script) -> bool:
    return bool(script.deployment) or any(e.when in ("before", "deployment") for e in script.events)


def on_call(script: Script, card: Scorecard) -> dict[str, Event]:
    """The rolls that the players may call for now."""
    return {
        f"roll_{number}": event
        for number, event in enumerate(script.events, 1)
        if event.table.title not in card.spent
        and (_falls(event, "any", card.round) if card.round else event.when == "deployment")
    }


def begin(tx: Transaction, battle: Battle, script: Script) -> None:
    tx.update(tx.get(Scorecard, battle.id), stage="playing")
    for event in script.events:
        if event.when == "before":
            roll(tx, battle, event)
    if not has_deployment(script):
        end_round(tx, battle, script)


def end_round(tx: Transaction, battle: Battle, script: Script) -> None:
    card = tx.get(Scorecard, battle.id)
    if card.round and card.round <= card.closed:
        goes_on = card.round < card.opened
    else:
        _roll_all(tx, battle, script, "round_end", card.round)
        goes_on = _goes_on(tx, battle, script.length.needed_after(card.round))
        card = tx.update(tx.get(Scorecard, battle.id), closed=max(card.closed, card.round))
    if not goes_on:
        end_game(tx, battle, script)
        return
    coming = card.round + 1
    tx.update(card, round=coming, opened=max(card.opened, coming))
    if coming > card.opened:
        _roll_all(tx, battle, script, "round", coming)


def has_final_count(script: Script) -> bool:
    return any(line.when == "end" for line in script.scoring)


def end_game(tx: Transaction, battle: Battle, script: Script) -> None:
    tx.update(tx.get(Scorecard, battle.id), stage="counting" if has_final_count(script) else "over")


def roll(tx: Transaction, battle: Battle, event: Event) -> None:
    if event.special:
        SPECIAL_ROLL(tx, battle, event)
        return
    table = event.table
    rollers = [player for role, player in battle.roles.items() if event.who in ("both", role)]
    for roller in rollers or [ORGANISER]:
        title = f"{table.title} for {tx.name(roller)}" if rollers else table.title
        first_die = tx.cup.used
        row = table.roll(tx, EVERYONE, title, roller, f"{battle.id}/{table.title}")
        faces = [face.value for face in tx.cup.faces[first_die : tx.cup.used]]
        tell(tx, battle, title, row.text, faces)


def _falls(event: Event, when: str, round: int) -> bool:
    return event.when == when and round >= event.from_round


def _roll_all(tx: Transaction, battle: Battle, script: Script, when: str, round: int) -> None:
    for event in script.events:
        if _falls(event, when, round):
            roll(tx, battle, event)


def _goes_on(tx: Transaction, battle: Battle, needed: int | None) -> bool:
    if needed is None or needed <= 1:
        return needed is not None
    title, key = "Another round?", [(f"{needed}+", "the game goes on")]
    face = tx.roll(EVERYONE, "D6", title, by=ORGANISER, subject=battle.id, key=key)
    verdict = "the game goes on" if face >= needed else "the game is over"
    tell(tx, battle, "Game length", f"Another round needs {needed}+: {verdict}.", [face])
    return face >= needed
