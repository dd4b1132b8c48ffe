"""Saving the whole turn pack from its dialog, while a timer shows whether the window answers."""

from itertools import pairwise
from statistics import median

from PySide6.QtCore import QTimer

from forlorn.app.desktop.printing.dialog import PackDialog
from tests.app.hands import settle
from tests.benchmarks.figures import Figure, clock
from tests.benchmarks.release import on_release
from tests.benchmarks.saves import LARGER, USUAL


def measure(saves):
    ours, theirs = (
        1000 * each for each in (_weeks(saves, "tools."), on_release(saves, _weeks, ""))
    )
    yield Figure("Turn pack for 6 players", ours, "ms", "the release", theirs, times=1)
    time, freeze = _medians(saves, USUAL, 3)
    yield Figure("… for 8, from its dialog", time, "ms", under=2000)
    yield Figure("… the window’s longest pause", freeze, "ms", "whole pack", time)
    for name, size in LARGER.items():
        yield Figure(f"… {name}", _medians(saves, size, 1)[0], "ms", "usual", time, times=10)


def _weeks(saves, bots_are_in):
    """The median over five weeks of the default campaign, here or in the release."""
    from importlib import import_module
    from statistics import median
    from time import perf_counter

    from forlorn.app.printing.pack import write_pack
    from forlorn.rules.catalogue import DEFAULT_RULES, rule_set

    demo = import_module(f"forlorn.rules.{bots_are_in}bots.demo").demo_campaign
    times = []
    for turn in range(5):
        campaign = demo(rule_set(DEFAULT_RULES), players=6, turns=turn, seed=turn, until="battles")
        started = perf_counter()
        write_pack(campaign, saves.scratch())
        times.append(perf_counter() - started)
    return median(times)


def _medians(saves, size, rounds):
    with saves.open(size) as campaign:
        runs = [_save(campaign, saves.scratch()) for _ in range(rounds)]
    return [1000 * median(each) for each in zip(*runs, strict=True)]


def _save(campaign, folder):
    started = clock()
    dialog = PackDialog(campaign)
    dialog.show()
    settle()
    beats, pulse = [clock()], QTimer(interval=1)
    pulse.timeout.connect(lambda: beats.append(clock()))
    pulse.start()
    dialog.save_to(folder)
    beats.append(clock())
    pulse.stop()
    dialog.close()
    dialog.deleteLater()
    assert len(list(folder.rglob("briefing-*.pdf"))) == len(campaign.view().players)
    return beats[-1] - started, max(after - before for before, after in pairwise(beats))
