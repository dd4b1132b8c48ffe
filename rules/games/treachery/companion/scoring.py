"""The boxes of a round's score, and the last screen, which hands in the result."""

from collections.abc import Iterator
from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Prompt, Select
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.companion.secrets import kept
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE, cap_in_words
from forlorn.rules.mechanics.companion import counting
from forlorn.rules.mechanics.companion.play import Play
from forlorn.rules.mechanics.companion.scorecard import AT_THE_END
from forlorn.rules.mechanics.companion.script import OTHER

STAY: Final = Choice("stay", "Save and play on", "Brings the scoreboard up to date")
_HAND_IN: Final = Choice("next", "Hand in the result")
_SAVE: Final = Choice(STAY.id, "Save the count")


def count_fields(play: Play) -> Iterator[Field]:
    """The markers, and then each line that they do not settle, with a box for each player."""
    yield from counting.marker_fields(play)
    boxes = list(play.boxes(play.counting))
    for line in play.script.scoring:
        if line != OTHER and not play.is_worked_out(line):
            for box in boxes:
                if box.line == line:
                    yield counting.box_field(play, box, play.view.name(box.player), line.in_words)


def other_fields(play: Play) -> Iterator[Field]:
    for box in play.boxes(play.counting):
        if box.line == OTHER:
            name, group = play.view.name(box.player), "Other VP, that you work out yourselves"
            field = counting.box_field(play, box, name, group, folded=True)
            yield field.but(key=f"{box.player}_points")


def by_box(play: Play, answer: Answer) -> dict[str, Answer]:
    """The answer, with its other VP under their boxes' keys."""
    others = (box for box in play.boxes(play.counting) if box.line == OTHER)
    return {**answer, **{box.key: answer.get(f"{box.player}_points", 0) for box in others}}


def begin_the_final_count(play: TablePlaying) -> None:
    """The markers are as the last round left them."""
    held = play.card.held
    if AT_THE_END not in held and play.card.round in held:
        play.update(held={**held, AT_THE_END: held[play.card.round]})
    play.ask(HandIn)


class HandIn(TableQuestion, frozen=True, tag="treachery.hand_in"):
    topic: ClassVar[str] = "Scoring a table"

    def prompt(self, play: TablePlay) -> Form:
        result, counts = self.result.ask(play.view), list(count_fields(play))
        at_the_end = play.scored(AT_THE_END)
        before = {f"{p}_points": n - at_the_end[p] for p, n in play.totals.items()}
        group = "Points from the rounds, if they need correcting"
        totals = [
            f.but(default=min(max(before[f.key], 0), HIGHEST_SCORE), group=group, folded=True)
            for f in result.fields
            if f.key in before
        ]
        rest = [field for field in result.fields if field.key not in before]
        then = Select(key="then", label="Then", choices=[_HAND_IN, _SAVE], default=_HAND_IN.id)
        truths = [
            Note(play.view.name(each.player), each.title, player=each.player)
            if each.player
            else Note(each.title, icon="treasure-chest")
            for each in (*kept(play, "role"), *kept(play, "die"))
        ]

        def preview(answer: Answer) -> Iterator[Note]:
            if counts:
                yield from counting.workings(counting.counted(play, answer))
            if answer.get("then") != STAY.id:
                yield from result.preview(self._in_all(play, answer))

        lead = "Count what scores at the end. " if counts else ""
        return result.but(
            title="final score",
            text=f"{lead}{cap_in_words(play.view)}",
            about=truths,
            fields=[*counts, *rest, *totals, *[then] * bool(counts)],
            suggested={},
            fault=lambda answer: counting.miscounted(play, answer),
            preview=preview,
            confirm="Hand it in",
        )

    def delegated(self, view: View, prompt: Prompt) -> Prompt | None:
        """A result is never one side's to hand in. They count, and then report it."""
        counts = list(count_fields(TablePlay(view, self.battle)))
        then = Select(key="then", label="Then", choices=[_SAVE], default=_SAVE.id)
        return prompt.but(fields=[*counts, then], confirm="Save the count") if counts else None

    def _in_all(self, play: Play, answer: Answer) -> dict[str, Answer]:
        """As an answer to the table's own question."""
        added = counting.counted(play, answer).scored(AT_THE_END).items()
        return {**answer, **{f"{p}_points": max(0, answer[f"{p}_points"] + n) for p, n in added}}

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if answer.get("then") == STAY.id:
            play.view.put(counting.counted(play, answer).card)
            play.update(again=True)
        else:
            self.result.resolve(play.view, self._in_all(play, answer))
