"""The terms that are fixed when a battle is arranged, and what is at stake."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, next_number, numbered
from forlorn.rules.mechanics.battles.hooks import BATTLE_ARRANGED, SEIZE, STAKES
from forlorn.rules.mechanics.events.effects import Effect, edges_in, in_brief
from forlorn.rules.mechanics.territory.control import touching
from forlorn.rules.mechanics.words import listed, signed


def draft_battle(
    view: View, kind: str, label: str, territory: str, attacker: str, defender: str, *others: str
) -> Battle:
    """The battle as it would be if it were arranged now."""
    turn, sides = view.turn, (attacker, defender, *others)
    beside = touching(view, attacker, territory) if territory else ()
    battle = Battle(
        id=f"{turn}/{attacker}/{defender}/{territory}",
        audience=EVERYONE,
        turn=turn,
        number=next_number(view),
        kind=kind,
        label=label,
        territory=territory,
        site=view.map.called(territory),
        sides=sides,
        touching=beside,
        in_reach=bool(beside),
        seize={
            attacker: tuple(SEIZE(view, attacker, territory, True)),
            defender: tuple(SEIZE(view, defender, territory, False)),
        },
        edges={side: edges_in(view, side, territory) for side in sides},
    )
    return numbered(view, battle)


def arrange(tx: Transaction, battle: Battle) -> None:
    """From here on its terms stand, so that a printed sheet stays true."""
    tx.put(battle)
    for effect in tx.all(Effect):
        on_sheet = effect.edge in battle.edges.get(effect.owner, ())
        if on_sheet and not effect.battle and not effect.lasting:
            tx.update(effect, battle=battle.id)
    BATTLE_ARRANGED(tx, battle)


def seize_note(battle: Battle, player: str) -> Note | None:
    bonuses = battle.seize.get(player, ())
    if not bonuses:
        return None
    return Note(
        f"{signed(sum(bonus.amount for bonus in bonuses))} to seize the initiative",
        "; ".join(f"{signed(bonus.amount)} {bonus.reason}" for bonus in bonuses),
        icon="run-fast",
        tone="good",
    )


def stakes(view: View, battle: Battle, winner: str, *, reader: str = "") -> str:
    """What follows from this result: by name, or to a reader as "you" and "they"."""
    clauses: dict[str, list[str]] = {}
    for stake in STAKES(view, battle, winner):
        clauses.setdefault(stake.player, []).append(stake.clause(named=not reader))
    sentences = []
    for player, follows in clauses.items():
        pronoun = "You" if player == reader else "They"
        sentences.append(f"{pronoun if reader else view.name(player)} {listed(follows)}.")
    return " ".join(sentences) or "Nothing changes."


def foresee(view: View, battle: Battle) -> Iterator[Note]:
    """What the attacker is letting themselves in for."""
    won, lost = (stakes(view, battle, side, reader=battle.attacker) for side in battle.sides)
    yield Note("If you win", won, icon="trophy", tone="good")
    yield Note("If you lose", lost, icon="flag-off", tone="bad")
    if seize := seize_note(battle, battle.attacker):
        yield seize
    mine, theirs = (battle.edges.get(side, ()) for side in battle.sides)
    if edges := in_brief(mine):
        yield Note("On your sheet", ", ".join(edges), icon="star-outline")
    for whose, held in (("Your", mine), ("Their", theirs)):
        if penalties := in_brief(held, bad=True):
            yield Note(f"{whose} penalties", ", ".join(penalties), icon="minus-circle-outline")
    against = in_brief(theirs)
    if seize := seize_note(battle, battle.defender):
        against.append(seize.title)
    if against:
        yield Note("On their sheet", ", ".join(against), icon="shield-outline")
