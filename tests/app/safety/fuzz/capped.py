"""Trying inputs in a child process, under a cap on memory and time."""

import multiprocessing
import os
import re
import resource
import signal
import time
import traceback
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

import pytest

from forlorn.campaign.errors import CampaignError

MOST_SECONDS = 5  # of processor time, for one text
MOST_BYTES = 2**30  # of address space, with the interpreter and its libraries
_LONGEST_LINE = 1000  # of a refusal
_UNCLEAR = re.compile(r"Traceback|object at 0x|\bsys\.|[\ud800-\udfff]|^\W*$")
_FORK = multiprocessing.get_context("fork")


def verdict(attempt):
    try:
        attempt()
    except CampaignError as refusal:
        words = str(refusal)
        if _UNCLEAR.search(words) or max(map(len, words.split("\n"))) > _LONGEST_LINE:
            return f"An unclear refusal: {words[:200]!a}"
        return "refused"
    except (Exception, pytest.fail.Exception):
        return ascii(traceback.format_exc(-3)[-1500:]).replace("\\n", "\n")[1:-1]
    return "taken"


def _try_each(case, seeds, folder, seconds, pipe):
    os.chdir(folder)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    for seed in seeds:
        signal.setitimer(signal.ITIMER_PROF, 0)
        _, attempt = case(Random(seed))
        signal.setitimer(signal.ITIMER_PROF, seconds)  # unhandled, so it ends a loop in C too
        start = time.process_time()
        pipe.send((verdict(attempt), time.process_time() - start))


def verdicts(case, seeds, seconds=MOST_SECONDS):
    """Each seed, what became of it, and its time. A child that dies is followed by another."""
    while seeds:
        heard, said = _FORK.Pipe(duplex=False)
        with TemporaryDirectory() as folder:
            child = _FORK.Process(target=_try_each, args=(case, seeds, folder, seconds, said))
            child.start()
            said.close()
            with suppress(EOFError):
                while seeds:
                    yield seeds[0], *heard.recv()
                    seeds = seeds[1:]
            child.join()
        if seeds:
            late = child.exitcode == -signal.SIGPROF
            yield seeds[0], "Out of time" if late else f"It died: {child.exitcode}", seconds
            seeds = seeds[1:]
