"""The opening Planetstrike, and what each mega battle wins."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, PickTerritory, Select, Text
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.hooks import EVICTED
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import MARKS, TERRITORY_NOTES
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.expansion.hooks import FIRST_TO_LAND
from forlorn.rules.mechanics.expansion.placing import place_flag
from forlorn.rules.mechanics.mega_battles.battle import call_battle, winner_of
from forlorn.rules.mechanics.mega_battles.hooks import MEGA_BATTLE_OVER, NOT_NOW
from forlorn.rules.mechanics.mega_battles.records import MegaTerms
from forlorn.rules.mechanics.mega_battles.scenarios import (
    ALIEN_SHIP,
    ASTEROIDS,
    MEGA_RULES,
    PLANETSTRIKE,
)
from forlorn.rules.mechanics.territory.control import (
    Disruption,
    empty_ground,
    features,
    owner,
    raise_flag,
    sites_of,
)
from forlorn.rules.mechanics.territory.hooks import CLOSED
from forlorn.rules.mechanics.turns.attendance import present

OPENING_PLANETSTRIKE = Option(
    "planetstrike",
    "Opening Planetstrike",
    "no",
    {"no": "Go straight to the flag draft", "yes": "Fight for a spaceport first"},
    set_up_only=True,
)

module = Module(options=[OPENING_PLANETSTRIKE])


class OpenWithPlanetstrike(Step, frozen=True, tag="mega.planetstrike"):
    def run(self, tx: Transaction) -> None:
        if OPENING_PLANETSTRIKE(tx) == "yes":
            call_battle(tx, {"scenario": PLANETSTRIKE, "players": present(tx)})


class Salvage(Record, frozen=True, kw_only=True, tag="salvage"):
    """One of the alien ship's prizes is taken. Its id is the prize's."""

    owner: str


@module.on(MEGA_BATTLE_OVER)
def _reward(tx: Transaction, battle: Battle) -> None:
    terms, winner = tx.get(MegaTerms, battle.id), battle.winner
    if terms.scenario == PLANETSTRIKE:
        tx.then(TakeSpaceport(winner))
    elif terms.scenario == ASTEROIDS:
        _take_the_asteroids(tx, winner)
    elif terms.scenario == ALIEN_SHIP:
        tx.then(*map(TakePrize, battle.sides))
    elif terms.prize:
        title = f"Prize: {terms.title}"
        edge = Edge(key=f"prize/{battle.id}", title=title, text=terms.prize, icon="trophy")
        give_effect(tx, winner, edge, lasting=terms.lasting)


class TakeSpaceport(Question, frozen=True, tag="mega.take_spaceport"):
    def ask(self, view: View) -> PickTerritory | None:
        return place_flag(
            view,
            self.actor,
            [
                each
                for each in empty_ground(view, self.actor)
                if "spaceport" in features(view, each)
            ],
            title="Take your spaceport",
            text="You won the Planetstrike, so one spaceport is yours before the draft begins.",
            topic="Opening Planetstrike",
            otherwise="No spaceport: this flag goes on one.",
        )

    def why_skipped(self, view: View) -> str:
        return f"{view.name(self.actor)} won no spaceport: none is empty."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        raise_flag(tx, self.actor, answer, "won the spaceport at")


@module.adds(FIRST_TO_LAND)
def _planetstrike_winner(view: View) -> Iterator[str]:
    if winner := winner_of(view, PLANETSTRIKE):
        yield winner


def _asteroids(view: View) -> Sequence[str]:
    return sites_of(view, "asteroid_mines")


def _take_the_asteroids(tx: Transaction, winner: str) -> None:
    rocks = _asteroids(tx)
    # First, so that rivals' pieces leave by this rule and not by an ordinary retreat.
    EVICTED(tx, rocks, winner)
    for rock in rocks:
        tx.discard(Disruption, rock)
        if owner(tx, rock) != winner:
            raise_flag(tx, winner, rock, "won")


@module.adds(NOT_NOW)
def _no_asteroids(view: View, scenario: str) -> Iterator[str]:
    if scenario != ASTEROIDS:
        return
    if not (rocks := _asteroids(view)):
        yield "This map has no asteroid mines."
    if not winner_of(view, ASTEROIDS):
        yield from (reason for territory, reason in CLOSED(view, "") if territory in rocks)


def _guarded(view: View) -> list[str]:
    holder = winner_of(view, ASTEROIDS)
    return [rock for rock in _asteroids(view) if owner(view, rock) == holder] if holder else []


def _guns(view: View, rock: str) -> str:
    return f"{view.name(owner(view, rock))} won the asteroids, and their guns keep all rivals out."


@module.adds(CLOSED)
def _defence_batteries(view: View, player: str) -> list[tuple[str, str]]:
    return [(rock, _guns(view, rock)) for rock in _guarded(view) if owner(view, rock) != player]


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    return ((rock, Symbol("Held for good", "lock")) for rock in _guarded(view))


@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    if territory in _guarded(view):
        yield Note("Held for good", _guns(view, territory), label="State", icon="lock")


class TakePrize(Question, frozen=True, tag="mega.take_prize"):
    def ask(self, view: View) -> Form | None:
        if not _prizes_left(view):
            return None
        taken = {each.id: f"{view.name(each.owner)} has taken it." for each in view.all(Salvage)}
        prizes = [
            Choice(id, prize.title, prize.text, taken.get(id, ""))
            for id, prize in MEGA_RULES(view).prizes.items()
        ]
        return Form(
            title="Take a prize from the wreck",
            text="It is yours for the rest of the campaign, and nobody else may have it.",
            topic="The crashed alien ship",
            fields=[
                Select(key="prize", label="Prize", choices=prizes),
                Text(key="bearer", label="Who gets it?", help="Or name them on each sheet."),
            ],
            confirm="Take it",
        )

    def why_skipped(self, view: View) -> str:
        return f"No prize from the wreck is left for {view.name(self.actor)}."

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        id, bearer = answer["prize"], answer["bearer"]
        prize = MEGA_RULES(tx).prizes[id]
        tx.put(Salvage(id=id, audience=EVERYONE, owner=self.actor))
        edge = Edge(
            key=f"salvage/{id}",
            title=f"{prize.title}: {bearer}" if bearer else prize.title,
            name=prize.title,
            text=prize.text,
            icon="ufo",
            units=0 if bearer else 1,
        )
        give_effect(tx, self.actor, edge, lasting=True)
        text = f"{tx.name(self.actor)} took a prize from the wreck: {edge.title}."
        tx.log(EVERYONE, text, player=self.actor, headline=True)

    def in_line(self, view: View) -> Note:
        return Note("Prize, if any is left", icon="ufo")


def _prizes_left(view: View) -> bool:
    return len(view.all(Salvage)) < len(MEGA_RULES(view).prizes)
