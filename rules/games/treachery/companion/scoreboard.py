"""What the companion remembers of a battle, and what all its questions share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from msgspec import field

from forlorn.campaign.modules import Moment
from forlorn.campaign.prompts import Answer, Choice, Prompt
from forlorn.campaign.records import EVERYONE, Audience, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableTerms, mission_of
from forlorn.rules.games.treachery.battle_rules import Mission
from forlorn.rules.mechanics.battles.battle import Battle

# One of that table's questions has been answered.
ANSWERED: Moment[[str]] = Moment()


class Scoreboard(Record, frozen=True, kw_only=True, tag="treachery_scoreboard"):
    """Its id is the table's. The dictionaries are by player."""

    stage: str = ""
    again: bool = False  # the stage is to be repeated
    round: int = 0
    order: tuple[str, ...]  # as seated, until the bids are in
    command: dict[str, int]
    points: dict[str, int]
    losses: dict[str, int]  # in Power
    underdog: dict[str, int]
    declared: dict[str, str] = field(default_factory=dict)  # roles, true or false
    taken: dict[str, str] = field(default_factory=dict)  # this round's bonuses, each with its buyer
    done: tuple[tuple[str, str], ...] = ()  # this round's deeds, each with its doer


@dataclass(frozen=True)
class Play:
    """A battle in progress, always as it stands now."""

    view: View
    id: str

    @property
    def table(self) -> Battle:
        return self.view.get(Battle, self.id)

    @property
    def terms(self) -> TableTerms:
        return self.view.get(TableTerms, self.id)

    @property
    def board(self) -> Scoreboard:
        return self.view.get(Scoreboard, self.id)

    @property
    def mission(self) -> Mission:
        return mission_of(self.view, self.table)

    def standing(self) -> str:
        return ", ".join(f"{self.view.name(p)} {self.board.points[p]}" for p in self.board.order)

    def players(self) -> list[Choice]:
        return [Choice(each, self.view.name(each), player=each) for each in self.board.order]


@dataclass(frozen=True)
class Playing(Play):
    """The same, for a step that changes it."""

    view: Transaction

    def update(self, **fields: Any) -> None:
        self.view.update(self.board, **fields)

    def add(self, tally: str, amounts: Mapping[str, int]) -> None:
        """Add to one of the scoreboard's dictionaries."""
        before: dict[str, int] = getattr(self.board, tally)
        self.update(**{tally: {each: n + amounts.get(each, 0) for each, n in before.items()}})

    def log(self, text: str, player: str = "") -> None:
        self.view.log(EVERYONE, f"{self.table.title}: {text}", player=player)

    def throw(
        self,
        dice: str,
        purpose: str,
        by: str,
        key: Sequence[tuple[str, str]] = (),
        audience: Audience = EVERYONE,
    ) -> tuple[int, ...]:
        subject = f"{self.id}/{self.board.round}/{self.board.stage}"
        return self.view.throw(audience, dice, purpose, by=by, subject=subject, key=key)

    def ask(self, kind: type["TableQuestion"], *actors: str) -> None:
        for actor in actors:
            self.offer(kind(actor, self.id, self.board.round))

    def offer(self, question: "TableQuestion") -> None:
        self.view.offer(question, optional=False)


class TableQuestion(Question, frozen=True):
    """Always an aside, so that no table waits for another."""

    topic: ClassVar[str] = "The Treachery and Honour companion"

    table: str
    round: int

    def prompt(self, play: Play) -> Prompt:
        raise NotImplementedError

    def settle(self, play: Playing, answer: Answer) -> None:
        """Act on the answer."""

    def ask(self, view: View) -> Prompt:
        play = Play(view, self.table)
        prompt, table = self.prompt(play), play.table
        title = f"{table.title}: {prompt.title}"
        return prompt.but(title=title, topic=self.topic, players=table.sides)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        # One that is answered on behalf of a leaver is still open, and would hold the table up.
        tx.close(self)
        self.settle(Playing(tx, self.table), answer)
        ANSWERED(tx, self.table)
