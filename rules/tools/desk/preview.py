"""The answers that can be amended, and what an amendment would change. All of it is public."""

from collections import deque
from collections.abc import Iterator

from msgspec import Struct

from forlorn.campaign.amending.amendment import Amendment, can_amend
from forlorn.campaign.amending.rewriting import public_title, when
from forlorn.campaign.engine import Campaign
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.prompts import RollDice
from forlorn.campaign.records import EVERYONE, ORGANISER, LogLine
from forlorn.campaign.replay.answers import OldAnswer, is_answer
from forlorn.campaign.replay.replaying import answers_waiting
from forlorn.campaign.view import View
from forlorn.map.progress import report, tracked
from forlorn.rules import reports
from forlorn.rules.mechanics.display.hooks import FIXTURES
from forlorn.rules.mechanics.display.sheets import Briefing
from forlorn.rules.mechanics.words import count, listed
from forlorn.rules.tools.desk.differences import (
    in_the_answer,
    in_the_log,
    in_the_scores,
    on_the_map,
)
from forlorn.rules.tools.desk.friendlies import no_friendly
from forlorn.rules.tools.desk.sheets import outdated_sheets

module = Module()


class Given(Struct, frozen=True):
    """An answer in the history."""

    number: int
    turn: int
    actor: str
    title: str
    outcome: str  # the first thing that the public log says of it
    private: bool
    is_roll: bool  # which can be amended, but not rewound to


def answers_given(campaign: Campaign) -> Iterator[Given]:
    """Oldest first."""
    pages = deque(campaign.journal.history())
    for _ in tracked(range(len(pages)), every=1000):
        entry, filed = pages.popleft()  # to free them all at the end would be a stall
        if can_amend(entry):
            lines = (each.fact for each in filed if isinstance(each.fact, LogLine))
            yield Given(
                number=entry.number,
                turn=entry.turn,
                actor=entry.actor,
                title=public_title(entry),
                outcome=next((line.text for line in lines if line.audience == EVERYONE), ""),
                private=entry.audience != EVERYONE,
                is_roll=not is_answer(entry),
            )


def preview(amendment: Amendment) -> list[Section]:
    """What it would change or, once it is committed, what it has changed."""
    before, after, question = amendment.before(), amendment.after(), amendment.question
    report("Finding what differs…")
    assert question.asked.prompt
    answer = in_the_answer(question.asked.prompt, question.entry.answer, amendment.answer)
    # Both sides in today's words, so that a line that is only reworded is no difference.
    log = in_the_log(amendment.unchanged() or before, after, question.entry.turn)
    misfits = (
        Note(
            _named(after, misfit.answer),
            f"{misfit.reason} {no_friendly(after, misfit.answer)}".strip(),
            aside="Asked again" if misfit.asked_again else "Dropped",
            player=misfit.answer.actor,
            icon="alert-circle-outline",
        )
        for misfit in amendment.misfits()
    )
    so_far = " so far" if amendment.stop else ""
    map = Section(f"The map{so_far}", tuple(on_the_map(before, after)), "Nothing on it differs.")
    sections = [
        Section("The replay", (_reach(amendment),)),
        Section("Rules that have changed since", tuple(_rule_changes(amendment))),
        Section("The answer", tuple(answer) if question.entry.audience == EVERYONE else ()),
        Section("To print again", tuple(_to_print(amendment)), "Nothing."),
        Section(f"Scores{so_far}", tuple(in_the_scores(before, after)), "No score differs."),
        *([map] if after.rules.map else []),
        Section("Answers that no longer fit", tuple(misfits), f"None{so_far}."),
        Section(f"The log{so_far}", tuple(log)),
    ]
    return [section for section in sections if section.notes or section.empty]


def carry_out(amendment: Amendment, reason: str) -> None:
    """The bulletin tells of it if it moves a score, or may yet because the replay stops short."""
    before, after = (
        {row.banner.id: row.values[0] for row in reports.standings(view).lines}
        for view in (amendment.old.view(), amendment.after())
    )
    amendment.commit(reason, is_news=before != after or amendment.stop is not None)


def _reach(amendment: Amendment) -> Note:
    stop, view = amendment.stop, amendment.after()
    if amendment.changes_nothing:
        return Note("That is the answer that was given", "Nothing changes.", icon="equal")
    if stop is None:
        return Note("It reaches today", "With the dice that were rolled then.", icon="check-bold")
    whose = "" if stop.actor == ORGANISER else f", for {view.name(stop.actor)}"
    what = "a new roll" if stop.kind == RollDice.kind else "a question"
    left = len(amendment.waiting)
    rest = f" After that it goes on by itself, with {count(left, 'old answer')}." if left else ""
    return Note(
        f"It stops in {when(view, view.turn)}, at {what}",
        f"“{stop.title}”{whose}.{rest}",
        icon="pause",
    )


def _named(view: View, old: OldAnswer) -> str:
    names = {player.id: f", for {player.name}" for player in view.players}
    turn = reports.turn_name(old.turn, view.rules.turn_word)
    return f"{turn}: {old.title}{names.get(old.actor, '')}"


def _rule_changes(amendment: Amendment) -> Iterator[Note]:
    """What the replay would change even with the old answer, since it is by today's rules."""
    if not amendment.by_older_rules:
        return
    old, again = amendment.old.view(), amendment.replayed_unchanged
    advice = "To leave the history as it was played, make a correction instead."
    if again is None:
        text = "Even unchanged, the later answers meet a new question or a refusal."
        yield Note("The replay is by today’s rules", f"{text} {advice}", icon="alert-outline")
    elif drift := [*in_the_scores(old, again), *on_the_map(old, again), *_secrets(old, again)]:
        text = "Even with the old answer, it would change what is listed here."
        yield Note("The replay is by today’s rules", f"{text} {advice}", icon="alert-outline")
        yield from (Note(note.title, note.text, player=note.player) for note in drift)


def _briefings(view: View) -> dict[str, Briefing]:
    """Without the news, which always tells of the amendment."""
    umpire = view.unveiled()
    return {
        player.id: reports.bare_briefing(umpire.as_seat(player.id))
        for player in tracked(view.players, "Comparing the briefings…")
    }


def _secrets(before: View, after: View) -> Iterator[Note]:
    was = _briefings(before)
    for player, now in _briefings(after).items():
        if player in was and (now.forces, now.effects) != (was[player].forces, was[player].effects):
            yield Note(after.name(player), "Their forces or effects differ.", player=player)


def _to_print(amendment: Amendment) -> Iterator[Note]:
    old, after = amendment.old.view(), amendment.after()
    sheets = outdated_sheets(after)
    if sheets is None and amendment.stop:
        text = "Once play has caught up, the fixtures list the sheets that differ."
        yield Note("Not known yet", text, icon="pause")
        return
    yield from sheets or ()
    was = _briefings(old)
    if whose := [after.name(id) for id, now in _briefings(after).items() if now != was.get(id)]:
        yield Note("Briefings", f"Print again for {listed(whose)}.", icon="printer")


@module.adds(FIXTURES)
def _catching_up(view: View) -> Iterator[Section]:
    if waiting := answers_waiting(view):
        text = "Answer what is new, and they are played again by themselves."
        note = Note(f"{count(waiting, 'old answer')} to come", text, icon="history")
        yield Section("The past has been amended", (note,))
