"""Shares an experiment's games among the processor's cores."""

import gc
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from ctypes import c_bool
from threading import Thread
from typing import Any

from forlorn.campaign.errors import Refusal
from forlorn.map.files import parse_map
from forlorn.map.model import NO_MAP
from forlorn.rules.tools.lab.experiment import Experiment
from forlorn.rules.tools.lab.game import Game, play_game

_MOST_WORKERS = 61  # that Windows can wait for

_assignment: tuple[Experiment, c_bool]  # in a worker


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Run:
    """One thread plays. Any other may read `games`, or cancel.

    Games are kept in order of number, so the cores make no difference to the report, and a run
    that is cancelled is the same as a shorter one.
    """

    def __init__(
        self, experiment: Experiment, *, cores: int | None = None, start_method: str | None = None
    ) -> None:
        """With one core and no `start_method`, the games are played in this process."""
        experiment.check()
        if cores is not None and cores < 1:
            raise Refusal("The lab needs at least one core.")
        self.experiment = experiment
        self.cores = min(cores or all_cores(), all_cores(), experiment.games, _MOST_WORKERS)
        self.games: list[Game] = []
        self.seconds = 0.0
        self._alone = self.cores == 1 and start_method is None
        self._context = multiprocessing.get_context(start_method)
        # Not an Event, whose lock a worker could take with it if it died.
        self._cancelled: c_bool = self._context.RawValue(c_bool)

    def play(self, progress: Callable[[int], object] = lambda _: None) -> None:
        """`progress` is told how many games are done, after each."""
        started = time.perf_counter()
        with closing(self._here() if self._alone else self._in_workers()) as games:
            for game in games:
                if game is None:
                    break
                self.games.append(game)
                self.seconds = time.perf_counter() - started
                progress(len(self.games))

    def cancel(self) -> None:
        self._cancelled.value = True

    def _here(self) -> Generator[Game | None, None, None]:
        for number in range(self.experiment.games):
            yield play_game(self.experiment, number, lambda: self._cancelled.value)

    def _in_workers(self) -> Generator[Game | None, None, None]:
        experiment = self.experiment
        fields = vars(experiment) | {"map": experiment.map.source}  # it travels as its text
        pool = ProcessPoolExecutor(self.cores, self._context, _begin, (fields, self._cancelled))
        try:
            yield from pool.map(_play, range(experiment.games))
        except BrokenProcessPool as error:
            raise Refusal(
                "One of the lab's processes stopped, perhaps for lack of memory. "
                'In a script, call the lab under if __name__ == "__main__".'
            ) from error
        finally:
            self.cancel()
            pool.shutdown(cancel_futures=True)


def _begin(fields: dict[str, Any], cancelled: c_bool) -> None:
    global _assignment
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to deal with
    Thread(target=_end_with_parent, daemon=True).start()
    fields["map"] = parse_map(fields["map"]) if fields["rules"].map else NO_MAP
    _assignment = Experiment(**fields), cancelled
    gc.freeze()  # or each full collection would walk through every module again


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(number: int) -> Game | None:
    experiment, cancelled = _assignment
    return play_game(experiment, number, lambda: cancelled.value)
