"""What the companion keeps of a table besides its scorecard, and what all its questions share."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import field

from forlorn.campaign.prompts import Answer, Choice, Prompt
from forlorn.campaign.records import EVERYONE, ORGANISER, Audience, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import TableTerms, mission_of
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES, Mission, TreacheryRules
from forlorn.rules.games.treachery.entry import EnterScores
from forlorn.rules.mechanics.companion.course import CompanionQuestion, carry_on
from forlorn.rules.mechanics.companion.play import Play, Playing


class TableState(Record, frozen=True, kw_only=True, tag="treachery_scoreboard"):
    """Its id is the battle's. The dictionaries are by player."""

    command: dict[str, int]
    losses: dict[str, int]  # in Power
    underdog: dict[str, int]
    declared: dict[str, str] = field(default_factory=dict)  # roles, true or false
    taken: dict[str, str] = field(default_factory=dict)  # this round's bonuses, each with its buyer
    rewarded: bool = False  # this round's deals are over, and its underdog points given
    lost: dict[str, int] = field(default_factory=dict)  # this round's part of the losses
    unhurried: bool = False  # someone waited for its step to declare their reserves
    done: tuple[tuple[str, str], ...] = ()  # this round's deeds, each with its doer


class TablePlay(Play):
    @property
    def terms(self) -> TableTerms:
        return self.view.get(TableTerms, self.id)

    @property
    def state(self) -> TableState:
        return self.view.get(TableState, self.id)

    @property
    def mission(self) -> Mission:
        return mission_of(self.view, self.battle)

    @property
    def rules(self) -> TreacheryRules:
        return TREACHERY_RULES(self.view)

    def players(self) -> list[Choice]:
        return [Choice(each, self.view.name(each), player=each) for each in self.card.order]


class TablePlaying(TablePlay, Playing):
    def change(self, **fields: Any) -> None:
        self.view.update(self.state, **fields)

    def add(self, tally: str, amounts: Mapping[str, int]) -> None:
        """Add to one of the state's dictionaries."""
        before: dict[str, int] = getattr(self.state, tally)
        self.change(**{tally: {each: n + amounts.get(each, 0) for each, n in before.items()}})

    def throw(
        self,
        dice: str,
        purpose: str,
        by: str,
        key: Sequence[tuple[str, str]] = (),
        audience: Audience = EVERYONE,
        stage: str = "",
    ) -> tuple[int, ...]:
        subject = f"{self.id}/{self.card.round}/{stage or self.card.stage}"
        return self.view.throw(audience, dice, purpose, by=by, subject=subject, key=key)

    def ask(self, kind: type["TableQuestion"], *actors: str, **more: Any) -> None:
        """By default, each player is asked a private question and the organiser any other."""
        for actor in actors or (self.order if kind.private else [ORGANISER]):
            self.view.offer(kind(actor, self.id, self.card.round, **more), optional=False)


class TableQuestion(CompanionQuestion, frozen=True):
    topic: ClassVar[str] = "The Treachery and Honour companion"

    round: int

    @property
    def result(self) -> EnterScores:
        return EnterScores(ORGANISER, self.battle)

    def prompt(self, play: TablePlay) -> Prompt:
        raise NotImplementedError

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        """Act on the answer."""

    def ask(self, view: View) -> Prompt:
        play = TablePlay(view, self.battle)
        prompt, table = self.prompt(play), play.battle
        title = f"{table.title}: {prompt.title}"
        return prompt.but(title=title, topic=self.topic, players=table.sides)

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        # One that is answered on behalf of a leaver is still open, and would hold the table up.
        tx.close(self)
        self.settle(TablePlaying(tx, self.battle), answer)
        carry_on(tx, self.battle)
