"""Every rule set survives its players, and its organiser."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import astuple

from forlorn.campaign import audit
from forlorn.campaign.acts import ACTS
from forlorn.campaign.amending.amendment import Amendment, OldQuestion, can_amend
from forlorn.campaign.amending.restoring import restore, restore_points
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.dice import Roll
from forlorn.campaign.errors import Refusal
from forlorn.campaign.past import Past
from forlorn.campaign.pending import Queue
from forlorn.campaign.records import PUBLIC, UMPIRE, LedgerLine, tag_of
from forlorn.campaign.replay.answers import BOOKKEEPING, OldAnswer, is_answer
from forlorn.rules import reports
from forlorn.rules.mechanics.turns.attendance import remaining
from forlorn.rules.tools.desk.preview import preview
from tests.rules.random_play.player import (
    at_each_prompt,
    every_rule_set,
    everything_shown,
    random_campaign,
    records,
)


@pytest.fixture(autouse=True)
def no_step_is_passed_over(caplog):
    """The runner's safety net would otherwise hide a rule that cannot take a correction."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def rolling(campaign):
    return campaign.view(UMPIRE).get(Queue, "").rolling


def meddle(campaign, generator):
    """Any act of the organiser, each kind as likely as another."""
    kinds = {}
    for act in ACTS(campaign.view()):
        kinds.setdefault(tag_of(type(act)), []).append(act)
    act = generator.choice(kinds[generator.choice(sorted(kinds))])
    prompt = campaign.act_prompt(act.id, UMPIRE).prompt
    prompt.check(prompt.example())
    answer = aimed(campaign, prompt, prompt.random(generator), generator)
    list(prompt.preview(answer))
    campaign.act(act.id, answer)


def aimed(campaign, prompt, answer, generator):
    """At whatever the next steps are about, since that is where a correction does harm."""
    queue = campaign.view(UMPIRE).get(Queue, "")
    steps = [*queue.line[:4], *(aside.step for aside in queue.asides)]
    subjects = [each for step in steps for each in astuple(step) if isinstance(each, str)]
    subjects += [part for each in subjects for part in each.split("/")]
    for key in ("territory", "piece"):
        for subject in generator.sample(subjects, len(subjects)) if key in answer else ():
            with suppress(Refusal):
                answer = prompt.check({**answer, key: subject})
                break
    return answer


def play(campaign, seed, *, meddling=0.0, until=lambda: False):
    for generator in at_each_prompt(campaign, seed):
        if until():
            return
        if generator.random() < meddling and not rolling(campaign):
            meddle(campaign, generator)


def game_state(campaign):
    view = campaign.view(UMPIRE)
    return (
        {
            key: each
            for key, each in records(campaign).items()
            if key[0] not in (*BOOKKEEPING, Queue)
        },
        [asked.step for asked in campaign.prompts(UMPIRE)],
        [(line.turn, line.player, line.currency, line.amount) for line in view.filed(LedgerLine)],
        [(roll.turn, roll.subject, roll.faces) for roll in view.filed(Roll)],
    )


def answers(campaign):
    return [entry for entry, _ in campaign.journal.history() if is_answer(entry)]


@every_rule_set
@pytest.mark.parametrize("seed", range(4))
def test_joins_departures_and_corrections_never_cause_a_dead_end(rules, seed):
    campaign = random_campaign(rules, seed, players=4 + seed % 2, turns=3)
    for generator in at_each_prompt(campaign, seed):
        if generator.random() < 0.2 and not rolling(campaign):
            meddle(campaign, generator)
            reports.status(campaign.view(UMPIRE))
            reports.battle_sheets(campaign.view(UMPIRE))
            for asked in campaign.prompts(UMPIRE):
                asked.prompt.check(asked.example())
            if generator.random() < 0.1:
                everything_shown(campaign, generator.choice(campaign.view().players).id)
    view = campaign.view()
    everything_shown(campaign, PUBLIC)
    assert set(view.clock.winners) <= set(remaining(view))
    assert audit.faults(campaign) == []


@every_rule_set
@pytest.mark.parametrize("dice", ["app", "typed"])
def test_amending_an_answer_to_itself_changes_nothing(rules, dice):
    campaign = random_campaign(rules, 5, players=4, turns=2, dice=dice)
    play(campaign, 5, meddling=0.1)
    before, head = game_state(campaign), campaign.head
    entries = [entry for entry, _ in campaign.journal.history() if can_amend(entry)]
    for entry in [entries[0], *Random(5).sample(entries, 1)]:
        amendment = Amendment(OldQuestion(campaign, entry.number), entry.answer)
        assert (amendment.stop, list(amendment.misfits())) == (None, [])
        assert reports.status(amendment.after()) == reports.status(campaign.view())
        amendment.commit()
    assert (game_state(campaign), campaign.head) == (before, head)


@every_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_any_amendment_can_be_played_to_the_end_and_then_taken_back(rules, seed):
    campaign, generator = random_campaign(rules, seed, players=4, turns=3), Random(seed)
    play(campaign, seed, meddling=0.05)
    first = game_state(campaign)
    for _ in range(2):
        question = OldQuestion(campaign, generator.choice(answers(campaign)).number)
        amendment = Amendment(question, question.asked.prompt.random(generator))
        reports.status(amendment.before())
        preview(amendment)
        amendment.commit()
        play(campaign, seed)
        assert not campaign.view(UMPIRE).all(OldAnswer)
        assert audit.faults(campaign) == []
    if formers := campaign.journal.formers():
        restore(campaign, f"history-{formers[-1].serial}")
    assert game_state(campaign) == first


@every_rule_set
def test_rewinding_at_any_phase_pays_no_income_twice_and_rolls_nothing_again(rules):
    campaign = random_campaign(rules, 6, players=3, turns=2, dice="app")
    phases = {}
    for _ in at_each_prompt(campaign, 6):
        clock = campaign.view().clock
        phases.setdefault((clock.turn, clock.phase), len(answers(campaign)))
    script, played = answers(campaign), game_state(campaign)
    assert len(phases) >= 2
    for place in phases.values():
        rewind(campaign, answers(campaign)[place].number)
        for entry in script[place:]:
            wanted = entry.step, entry.actor, entry.subject
            (asked,) = (
                each
                for each in campaign.prompts(UMPIRE)
                if (tag_of(type(each.step)), each.actor, each.step.subject) == wanted
            )
            campaign.answer(asked.id, entry.answer)
        assert game_state(campaign) == played
    assert audit.faults(campaign) == []


@every_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_rewinds_amendments_and_restores_can_come_at_any_moment(rules, seed):
    dice = ("app", "typed")[seed % 2]
    campaign, left = random_campaign(rules, seed, players=4, turns=2, dice=dice), 6
    for generator in at_each_prompt(campaign, seed):
        half_rolled = rolling(campaign) and rolling(campaign).faces
        due = generator.random() < (1 if left == 6 else 0.15)
        if not (left and due and answers(campaign)[2:]) or half_rolled:
            continue
        left, number = left - 1, generator.choice(answers(campaign)[-15:]).number
        if left % 3 == 2:
            rewind(campaign, number)
        elif left % 3 == 1:
            question = OldQuestion(campaign, number)
            Amendment(question, question.asked.prompt.random(generator)).commit()
        else:
            restore(campaign, generator.choice(restore_points(campaign)).id)
    assert campaign.journal.formers() and audit.faults(campaign) == []
    past = Past(campaign, PUBLIC)
    assert reports.status(past.at(len(past.stops) - 1).view()) == reports.status(campaign.view())
