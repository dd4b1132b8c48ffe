"""Kill a process in the middle of play, and see what it leaves.

    python -m tests.app.safety.kills [KILLS] [SEED]

A twin campaign in memory makes the same moves, and so says what the file should hold.
"""

import multiprocessing
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.records import UMPIRE
from forlorn.campaign.storage.backups import backups_of, folder_of
from forlorn.resources.disk import DRAFTS
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.tools.bots.play import bot_answer
from forlorn.rules.tools.desk.preview import answers_given
from tests.rules.random_play.player import archive, random_campaign, records

MOVES = ("answer", "turn’s end", "amendment", "rewind")
MOMENTS = ("between writes", "in a write", "in a backup", "once it was written")
_MOST_MOVES = 150
_FORK = multiprocessing.get_context("fork")  # a fresh interpreter would take a second a kill


def move(campaign):
    """The same state always gives the same move, which is named."""
    generator = campaign.generator = Random(campaign.head.serial)
    if generator.random() < 0.15:
        with suppress(Refusal, IndexError):
            given = generator.choice([g for g in answers_given(campaign) if not g.is_roll][-3:])
            if generator.random() < 0.5:
                rewind(campaign, given.number)
                return "rewind"
            question = OldQuestion(campaign, given.number)
            Amendment(question, question.asked.prompt.random(generator)).commit("")
            return "amendment"
    asked, turn = campaign.prompts(UMPIRE)[0], campaign.view().turn
    campaign.answer(asked.id, bot_answer(campaign, asked, generator))
    return "answer" if campaign.view().turn == turn else "turn’s end"


class Twin:
    def __init__(self, campaign):
        self.moves, self.serials, self.states = [], [campaign.head.serial], {}
        enter = campaign.enter

        def remember():
            self.states[campaign.head.serial] = records(campaign), archive(campaign)

        def entering(*arguments, **options):  # after an amendment, one answer can replay others
            enter(*arguments, **options)
            remember()

        campaign.enter = entering
        remember()
        while not campaign.view().clock.finished and len(self.moves) < _MOST_MOVES:
            self.moves.append(move(campaign))
            self.serials.append(campaign.head.serial)
            remember()


def _play(path, done, last, pipe):
    """Tells the pipe before each move how many have been accepted."""
    campaign = Campaign.open(path, RULE_SETS)
    for accepted in range(done, last):
        pipe.send(accepted)
        move(campaign)
    pipe.send(last)
    time.sleep(60)


def _kill_during(path, done, target, last, sign, delay):
    """Returns how many moves the process had seen accepted when it died."""
    heard, said = _FORK.Pipe(duplex=False)
    player = _FORK.Process(target=_play, args=(path, done, last, said))
    player.start()
    said.close()
    try:
        while (accepted := heard.recv()) < target:
            pass
        while sign and not sign() and not heard.poll():
            pass
        time.sleep(delay)
    finally:
        player.kill()
        player.join()
    with suppress(EOFError):
        while True:
            accepted = heard.recv()
    return accepted


def _inspect(path, twin, accepted):
    """Returns the serial that the file reopens at."""
    with Campaign.open(path, RULE_SETS) as campaign:
        serial, span = campaign.head.serial, twin.serials[accepted : accepted + 2]
        assert serial >= span[0], "an accepted answer was lost"
        assert serial <= span[-1], "the file holds an answer that was never given"
        assert (records(campaign), archive(campaign)) == twin.states[serial]
        assert faults(campaign) == []
    for backup in backups_of(path)[:2]:
        with Campaign.open(backup.path, RULE_SETS) as copy:
            assert faults(copy) == []
    return serial


def kills_in(rules, path, generator, wanted):
    """Kill one campaign again and again, carrying on each time from what the last kill left."""
    seed = generator.randrange(10**6)
    twin = Twin(random_campaign(rules, seed, players=4, turns=4))
    with random_campaign(rules, seed, players=4, turns=4) as campaign:
        campaign.save_as(path)
    journal = Path(f"{path}-journal")

    def drafts():
        return set(folder_of(path).glob(DRAFTS))

    done = 0
    while (kind := next(wanted)) in twin.moves[done:]:
        # Writing is a small part of a move, so most kills wait for a sign that it has begun.
        left_over = drafts()
        signs = [None, journal.exists, lambda old=left_over: drafts() - old]
        sign = generator.choice(signs[:2] if kind == "answer" else signs)
        delay = generator.uniform(0, 0.002 if sign else 0.02)
        target = twin.moves.index(kind, done)
        accepted = _kill_during(path, done, target, len(twin.moves), sign, delay)
        writing = journal.exists()
        copying = drafts() - left_over
        serial = _inspect(path, twin, accepted)
        written = serial > twin.serials[accepted]
        if accepted < len(twin.moves):
            yield twin.moves[accepted], MOMENTS[2 if copying else 1 if writing else 3 * written]
        if serial not in twin.serials:
            return
        done = twin.serials.index(serial)


def endless_kills(generator):
    wanted = cycle(MOVES)
    for rules in cycle(RULE_SETS.values()):
        with TemporaryDirectory() as folder:
            yield from kills_in(rules, Path(folder, "c.forlorn"), generator, wanted)


def main(kills=200, seed=1):
    return Counter(islice(endless_kills(Random(seed)), kills))


if __name__ == "__main__":
    tally = main(*map(int, sys.argv[1:]))
    print(f"{'':12}", *(f"{moment:>21}" for moment in MOMENTS))
    for kind in MOVES:
        print(f"{kind:12}", *(f"{tally[kind, moment]:21}" for moment in MOMENTS))
    print(f"{tally.total()} kills, and nothing lost.")
