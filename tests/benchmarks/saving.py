"""Six players in a file, with no window: saving an answer, and carrying out sealed orders."""

from collections import Counter
from statistics import fmean, median

from tests.benchmarks.figures import Figure
from tests.benchmarks.release import on_release

TURNS = 6


def measure(saves):
    ours = _play(saves, "forlorn.rules.tools.bots.play", TURNS)
    theirs = on_release(saves, _play, "forlorn.rules.bots.play", TURNS)
    time, baseline = (median(each["saving"] for each in run) for run in (ours, theirs))
    yield Figure("The save’s share of an answer", time, "ms", "release", baseline)

    obeyed = Counter(step for answer in ours for step in answer["obeyed"])
    carrying = sum(answer["time"] for answer in ours if answer["obeyed"])
    one_by_one = sum(
        times * fmean(like)
        for step, times in obeyed.items()
        if (like := [answer["time"] for answer in theirs if answer["step"] == step])
    )
    what = "Carrying out a turn’s sealed orders"
    yield Figure(what, carrying / TURNS, "ms", "release, one by one", one_by_one / TURNS, times=1)


def _play(saves, bots, turns):
    """Of each answer: its time, the part that saving took, and the steps that orders answered."""
    from importlib import import_module
    from random import Random

    from forlorn.app.api import demo
    from tests.benchmarks.figures import milliseconds

    answers, generator, bot_answer = [], Random(1), import_module(bots).bot_answer
    with demo(saves.scratch() / "demo.forlorn", players=6, turns=0, seed=1) as file:
        campaign = file._current()
        campaign.generator, append = generator, campaign.journal.append

        def timed(head, entry, filed):
            facts = [each.fact for each in filed if type(each.fact).__name__ == "Obeyed"]
            answers.append({"step": entry.step, "obeyed": [fact.step for fact in facts]})
            answers[-1]["saving"] = milliseconds(append, head, entry, filed)

        campaign.journal.append = timed
        while (asked := campaign.open_prompts().first()) and campaign.view().turn <= turns:
            answer = bot_answer(campaign, asked, generator)
            time = milliseconds(campaign.answer, asked.id, answer)
            answers[-1]["time"] = time
    return answers
