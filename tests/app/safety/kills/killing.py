"""Killing a process as it writes to a campaign, and inspecting what it leaves."""

import multiprocessing
import shutil
import signal
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.storage.backups import backups_of, folder_of
from forlorn.resources.disk import DRAFTS
from forlorn.rules.catalogue import RULE_SETS
from tests.app.safety.kills.moves import Mover, Twin, holdings
from tests.rules.random_play.player import random_campaign

MOMENTS = ("before a write", "in the journal", "in the file", "in a backup", "after a write")
_BACKED_UP = ("turn’s end", "amendment", "rewind", "upgrade")
_HOT = bytes.fromhex("d9d505f920a163d7")  # a journal begins so once the file may be part written
_AHEAD = 4  # moves, among which the kind that has had the fewest kills is picked
_FORK = multiprocessing.get_context("fork")  # a fresh interpreter would take a second a kill


class Watch:
    """What can be seen of a write from outside the process."""

    def __init__(self, path):
        self._path, self._old_drafts = path, set()
        self._old_drafts = self.drafts()

    def drafts(self):
        return set(folder_of(self._path).glob(DRAFTS)) - self._old_drafts

    def journal(self):
        with suppress(FileNotFoundError), Path(f"{self._path}-journal").open("rb") as file:
            return file.read(len(_HOT))

    def is_hot(self):
        return self.journal() == _HOT

    def aim(self, kind, seconds, luck):
        """A sign to wait for, and a delay. Writing is a small part of a move, so most have one."""
        signs = [None, self.journal, self.is_hot, self.is_hot]
        sign = luck.choice(signs + [self.drafts] * (kind in _BACKED_UP))
        return sign, luck.uniform(0, 0.003) * luck.random() if sign else luck.uniform(
            0, 2 * seconds
        )

    def moment(self):
        """Ask before the file is opened again, which rolls a write back."""
        if self.drafts():
            return "in a backup"
        return self.journal() and ("in the file" if self.is_hot() else "in the journal")


def _kill(work, target, sign, delay):
    """`work` yields how many moves it has seen accepted. Returns the last that it told of."""
    heard, said = _FORK.Pipe(duplex=False)

    def tell():
        for accepted in work:
            said.send(accepted)
        time.sleep(60)

    child = _FORK.Process(target=tell)
    child.start()
    said.close()
    try:
        while (accepted := heard.recv()) < target:
            pass
        while sign and not sign() and not heard.poll():
            time.sleep(0.0001)
        time.sleep(delay)
    finally:
        child.kill()
        child.join()
    assert child.exitcode == -signal.SIGKILL, "it crashed before it could be killed"
    with suppress(EOFError):
        while True:
            accepted = heard.recv()
    return accepted


def _playing(path, done, last, with_phones):
    mover = Mover(Campaign.open(path, RULE_SETS))
    if with_phones:
        _ = mover.site
    for accepted in range(done, last):
        yield accepted
        mover.move()
    yield last


def inspect(path, twin, accepted):
    """Returns the serial that the file reopens at."""
    with Campaign.open(path, RULE_SETS) as campaign:
        assert not (found := faults(campaign)), found
        serial, span = campaign.head.serial, twin.serials[accepted : accepted + 2]
        assert serial >= span[0], "an accepted answer was lost"
        assert serial <= span[-1], "the file holds an answer that was never given"
        assert holdings(campaign) == twin.states.get(serial), "it is not as its twin was"
    for backup in backups_of(path)[:2]:
        _inspect_backup(backup)
    return serial


@cache
def _inspect_backup(backup):
    with Campaign.open(backup.path, RULE_SETS) as copy:
        assert not (found := faults(copy)), found


def twins(rules, seed, folder):
    """A new campaign's file, and its twin."""
    path = Path(folder, "c.forlorn")
    with random_campaign(rules, seed, players=3, turns=3, orders="sealed") as campaign:
        campaign.save_as(path)
    (other := Path(folder, "twin")).mkdir()
    return path, Twin(Campaign.open(Path(shutil.copy(path, other)), RULE_SETS))


def kills_in_play(rules, folder, luck, so_far):
    """Kill one campaign again and again, carrying on each time from what the last kill left."""
    (path, twin), done = twins(rules, luck.randrange(10**6), folder), 0
    with twin.campaign:
        while twin.play_until(done + 1) or twin.moves[done:]:
            twin.play_until(done + _AHEAD + 1)
            coming = range(done, len(twin.moves))[:_AHEAD]
            target = min(reversed(coming), key=lambda number: so_far(twin.moves[number]))
            kind, watch = twin.moves[target], Watch(path)
            work = _playing(path, done, len(twin.moves), kind in ("phone", "photo"))
            accepted = _kill(work, target, *watch.aim(kind, twin.seconds[target], luck))
            moment, serial = watch.moment(), inspect(path, twin, accepted)
            if accepted < len(twin.moves):
                written = serial > twin.serials[accepted]
                yield twin.moves[accepted], moment or MOMENTS[-1 if written else 0]
            if serial not in twin.serials:
                return  # between two writes of one move, from where the twin went on
            done = twin.serials.index(serial)


@cache
def _upgraded(content, folder):
    (path := Path(folder, f"{hash(content)}", "c.forlorn")).parent.mkdir()
    path.write_bytes(content)
    start = time.process_time()
    with Campaign.open(path, RULE_SETS) as campaign:
        return time.process_time() - start, holdings(campaign)


def _upgrading(path):
    yield 0
    Campaign.open(path, RULE_SETS)
    yield 1


def kill_in_an_upgrade(content, folder, luck):
    """`content` is a file of format 1. It must also survive, to the byte, as a backup."""
    (seconds, expected), path = _upgraded(content, folder), Path(folder, "old", "c.forlorn")
    path.parent.mkdir()
    path.write_bytes(content)
    watch = Watch(path)
    _kill(_upgrading(path), 0, *watch.aim("upgrade", seconds / 2, luck))
    moment = watch.moment() or MOMENTS[0 if path.read_bytes() == content else -1]
    with Campaign.open(path, RULE_SETS) as campaign:
        assert not (found := faults(campaign)), found
        assert holdings(campaign) == expected, "it is not as its twin was"
    assert {backup.path.read_bytes() for backup in backups_of(path)} == {content}
    shutil.rmtree(path.parent)
    return "upgrade", moment
