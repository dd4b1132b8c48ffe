"""What the result of a challenge does."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, PickTerritory
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import CHALLENGE, Battle, Stake
from forlorn.rules.mechanics.battles.hooks import BATTLE_DECIDED, STAKES
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import MARKS, TERRITORY_NOTES
from forlorn.rules.mechanics.expansion.placing import pick_ground, place_flag
from forlorn.rules.mechanics.territory.control import (
    Disruption,
    empty_beside,
    empty_ground,
    flags_of,
    nearest,
    owner,
    raise_flag,
)
from forlorn.rules.mechanics.territory.hooks import CLOSED
from forlorn.rules.mechanics.words import listed

BATTLE_GAINS = Option(
    "battle_gains",
    "Flags won by challenges",
    "one",
    {"one": "One a turn for each player", "every": "One for every win"},
)

module = Module(options=[BATTLE_GAINS])


class Gain(Record, frozen=True, kw_only=True, tag="gain"):
    """The last turn in which this player gained a flag from a challenge."""

    turn: int


def is_overtaken(view: View, battle: Battle) -> bool:
    """Whether a challenge's target has changed hands since, so that a win gives only its VP."""
    return battle.kind == CHALLENGE and owner(view, battle.territory) != battle.defender


@module.on(BATTLE_DECIDED)
def _award_spoils(tx: Transaction, battle: Battle) -> None:
    if battle.kind != CHALLENGE or not battle.winner:
        return
    winner, target = battle.winner, battle.territory
    if is_overtaken(tx, battle):
        gives = "nothing" if battle.by_dice else "only its VP"
        tx.log(
            EVERYONE,
            f"{tx.map.called(target)} has changed hands, so the win gives {gives}.",
            player=winner,
        )
        return
    if winner == battle.attacker and not battle.in_reach:
        tx.put(Disruption(id=target, audience=EVERYONE, until=tx.turn + 1))
        place = tx.map.called(target)
        text = f"{place} is disrupted until the battles of turn {tx.turn + 1} are over."
        tx.log(EVERYONE, text, player=battle.defender, territory=target, headline=True)
    gain = tx.find(Gain, winner)
    if gain and gain.turn == tx.turn and BATTLE_GAINS(tx) == "one":
        text = f"{tx.name(winner)} gained no second flag: challenges give one a turn."
        tx.log(EVERYONE, text, player=winner)
    elif _takeable(tx, battle):
        tx.then(TakeFlag(winner, battle.id))
    else:
        tx.then(PlaceWonFlag(winner, battle.id))


def at_stake(battle: Battle, winner: str) -> tuple[str, ...]:
    """The flags that this winner could take, as things stood when the challenge was made."""
    if winner == battle.attacker:
        return (battle.territory,) if battle.in_reach else ()
    return battle.touching


def _takeable(view: View, battle: Battle) -> list[str]:
    flags = at_stake(battle, battle.winner)
    if battle.winner == battle.attacker:
        return list(flags)
    closed = dict(CLOSED(view, battle.winner)) if flags else {}
    return [f for f in flags if owner(view, f) == battle.attacker and f not in closed]


def _nearest_with_room(view: View, player: str, target: str) -> list[str]:
    empty, beside = set(empty_ground(view, player)), view.map.neighbours
    roomy = [flag for flag in flags_of(view, player) if not empty.isdisjoint(beside(flag))]
    return nearest(view, target, roomy)


def _decline(view: View, battle: Battle) -> str:
    winner, place = battle.winner, battle.place
    wins_later = any(
        later.place > place and later.kind == CHALLENGE and later.winner == winner
        for later in view.all(Battle)
    )
    if wins_later and BATTLE_GAINS(view) == "one":
        return "Save my one flag for a later win"
    return "Decline"


def _gain(tx: Transaction, player: str, territory: str | None, how: str) -> None:
    if territory is None:
        tx.log(EVERYONE, f"{tx.name(player)} declined a flag.", player=player)
    else:
        tx.put(Gain(id=player, audience=EVERYONE, turn=tx.turn))
        raise_flag(tx, player, territory, how)


class TakeFlag(Question, frozen=True, tag="flags.take"):
    battle: str

    def ask(self, view: View) -> PickTerritory:
        battle = view.get(Battle, self.battle)
        if self.actor == battle.attacker:
            rule = f"You won your challenge, so you may take {view.map.called(battle.territory)}."
        else:
            place = view.map.called(battle.territory)
            rule = f"You held {place}, so you may take a challenger's flag beside it."
        return pick_ground(
            view,
            _takeable(view, battle),
            lambda _: f"Not at stake. {rule}",
            title="Take a flag",
            text=rule,
            topic="What a challenge wins",
            confirm="Take it",
            decline=_decline(view, battle),
        ).but(territory=battle.territory)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _gain(tx, self.actor, answer, "took")


class PlaceWonFlag(Question, frozen=True, tag="flags.place_won"):
    battle: str

    def ask(self, view: View) -> PickTerritory | None:
        battle = view.get(Battle, self.battle)
        anchors: Sequence[str]
        if self.actor == battle.attacker:
            anchors = _nearest_with_room(view, self.actor, battle.territory)
            places = listed(map(view.map.labelled, anchors), "or")
            where = f"beside {places}, your nearest territory with room"
        else:
            anchors, where = flags_of(view, self.actor), "beside any of your own"
        return place_flag(
            view,
            self.actor,
            empty_beside(view, self.actor, anchors),
            title="Place the flag you won",
            text=f"For your win at {view.map.called(battle.territory)}, place a flag {where}.",
            topic="What a challenge wins",
            otherwise=f"Too far: this flag goes {where}.",
            decline=_decline(view, battle),
        )

    def why_skipped(self, view: View) -> str:
        name, target = view.name(self.actor), view.get(Battle, self.battle).territory
        place = view.map.called(target)
        return f"{name} placed no flag for the win at {place}: no territory beside theirs is free."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _gain(tx, self.actor, answer, "won a flag and placed it on")


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if battle.kind != CHALLENGE or not winner:
        return
    if winner == battle.attacker and not battle.in_reach:
        yield Stake(winner, "disrupt", view.map.called(battle.territory))
    others = (b for b in view.all(Battle) if b.kind == CHALLENGE and b.id != battle.id)
    limited = BATTLE_GAINS(view) == "one" and any(winner in other.sides for other in others)
    limit = " (one flag a turn)" if limited else ""
    if flags := at_stake(battle, winner):
        yield Stake(winner, "may take", listed(map(view.map.called, flags), "or") + limit)
    else:
        yield Stake(winner, "may place", f"a flag{limit}")


class EndDisruptions(Step, frozen=True, tag="flags.end_disruptions"):
    """Runs once the turn's last battle is over."""

    def run(self, tx: Transaction) -> None:
        for each in tx.all(Disruption):
            if each.until <= tx.turn:
                tx.delete(each)
                text = f"{tx.map.called(each.id)} is no longer disrupted."
                tx.log(EVERYONE, text, territory=each.id)


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    return ((each.id, Symbol("Disrupted", "flash-off")) for each in view.all(Disruption))


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    if disruption := view.find(Disruption, territory):
        text = f"Scores, but gives nothing else until turn {disruption.until}'s battles are over."
        yield Note("Disrupted", text, label="State", icon="flash-off", tone="bad")
