"""Waiting steps whose subject a correction has taken away: each is dropped, or changes hands."""

from collections.abc import Mapping
from contextlib import suppress

from forlorn.campaign.asking import awaited, line_of
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.runner import SUBJECT_GONE, seat_for
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.corrections.hooks import LAPSES


def _title(view: View, step: Question) -> str | None:
    """None if the question has nothing to ask."""
    with suppress(*SUBJECT_GONE):  # the runner deals with a rule that fails
        prompt = step.ask(view.unveiled().as_seat(seat_for(step)))
        return prompt.title if prompt else None
    return ""


def open_titles(view: View) -> dict[Question, str]:
    return {step: title for step in awaited(view) if (title := _title(view, step))}


def sweep(tx: Transaction, were_open: Mapping[Question, str]) -> None:
    """After a correction, given the questions that were open before it."""
    changed = [change.record for change in tx.changes]
    for step in line_of(tx):
        for lapse in LAPSES(tx, step, changed)[:1]:
            tx.superseded[step] = lapse.instead
            tx.log(EVERYONE, lapse.why, player=lapse.player, news_for=(lapse.player,))
    for step, title in were_open.items():
        if step not in tx.superseded and _title(tx, step) is None:
            tx.superseded[step] = None
            tx.close(step)
            whose = "" if step.actor == ORGANISER else f" for {tx.name(step.actor)}"
            why = step.why_skipped(tx.public()) or "The correction left nothing to ask."
            tx.log(EVERYONE, f"“{title}”{whose} is dropped. {why}")
