"""A rewind or a restore reports all the way to its commit, and can be stopped at any report."""

from itertools import count

import pytest

from forlorn.campaign.amending.restoring import restore, restore_points
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.audit import faults
from forlorn.campaign.errors import SaveError
from forlorn.campaign.storage import save, tables
from forlorn.campaign.storage.backups import backups_of
from forlorn.map.progress import Cancelled, reporting_to
from tests.campaign.toy import everything, play, reopen, vp


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(save, "_BATCH", 2)
    monkeypatch.setattr(save, "_PAGES_AT_ONCE", 3)


def cancel_at_each_report(campaign, path, work):
    """Until it gets through. Returns what it said that it was doing, that last time."""
    before, content = everything(campaign), path.read_bytes()
    for last in count():
        said, kept = [], backups_of(path)

        def listen(doing, _done, _total, said=said, last=last):
            assert everything(campaign) == before  # the window paints itself meanwhile
            if len(said) == last:
                raise Cancelled
            said.append(doing)

        try:
            with reporting_to(listen):
                work()
        except Cancelled:
            assert (everything(campaign), path.read_bytes()) == (before, content)
            assert "Making a backup…" in said or backups_of(path) == kept
        else:
            break
    with reopen(path) as later:
        assert everything(later) == everything(campaign) and faults(later) == []
    return said


def test_a_cancelled_rewind_or_restore_changes_nothing(saved, path):
    play(saved, "score")
    second = saved.head.serial + 1
    play(saved, "score", "end", "score", "score")
    total = vp(saved)
    said = cancel_at_each_report(saved, path, lambda: rewind(saved, second))
    assert vp(saved) == 1
    assert said.count("Setting the old history aside…") > 1 and said.count("Saving…") > 1

    old = next(point.id for point in restore_points(saved) if point.kind == "Old history")
    said = cancel_at_each_report(saved, path, lambda: restore(saved, old))
    assert vp(saved) == total and said.count("Writing the new history…") > 1
    play(saved, "score")
    assert vp(saved) == total + 1


def test_the_bar_moves_while_a_history_is_decoded(saved, monkeypatch):
    play(saved, *["score"] * 100)
    decoded, seen, decode = [], [], tables.decode_entry
    monkeypatch.setattr(tables, "decode_entry", lambda text: decoded.append(1) or decode(text))
    with reporting_to(lambda doing, done, _: doing and seen.append((done, len(decoded)))):
        saved.journal.history()
    assert seen == [(0, 0), (100, 100)]


def test_an_answer_that_comes_in_during_a_rewind_is_kept(saved, path):
    play(saved, "score")

    def a_phone_answers(doing, _done, _total):
        if doing == "Setting the old history aside…":
            with reopen(path) as other:
                play(other, "score")

    with reporting_to(a_phone_answers), pytest.raises(SaveError, match="another window"):
        rewind(saved, saved.head.serial)
    assert saved.refresh() and vp(saved) == 2
