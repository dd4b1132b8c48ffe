from random import Random

import pytest

from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.past import Past
from forlorn.campaign.records import EVERYONE, ORGANISER, PUBLIC, UMPIRE, Clock, RuleData, Total
from forlorn.campaign.storage import tables
from forlorn.campaign.storage.memory import MemoryJournal
from tests.campaign.toy import ANN, BO, Plot, everything, found, log, play, vp


def test_each_stop_is_the_campaign_as_it_was_then_in_whatever_order_they_are_visited(game):
    def state(campaign):
        return set(map(repr, campaign.journal.records())), log(campaign.view(UMPIRE))

    was = [state(game)]
    for deed in ("score", "gamble", "pass", "score", "duel"):
        play(game, deed)
        was.append(state(game))
    past = Past(game, UMPIRE)
    # The founding is the set-up and the start of turn 1.
    assert [stop.turn for stop in past.stops] == [0, 1, 1, 1, 1, 1, 1]
    for entry in Random(1).choices(range(len(was)), k=30):
        assert state(past.at(entry + 1)) == was[entry]


def test_an_entry_that_ends_a_turn_has_a_stop_on_each_side_of_it(game):
    play(game, "score", "end", "score")
    past = Past(game, PUBLIC)
    ended, begun = past.at(past.stops_in(1)[-1]), past.at(past.stops_in(2)[0])
    assert (ended.view().turn, vp(ended), log(ended.view())[-1]) == (1, 2, "Scored.")
    assert (begun.view().turn, vp(begun), log(begun.view())[-1]) == (2, 2, "Turn 2 begins.")


def test_what_was_undone_has_no_stop(game):
    stops = len(Past(game, PUBLIC).stops)
    play(game, "score")
    game.undo()
    assert len(Past(game, PUBLIC).stops) == stops


def test_a_rival_cannot_tell_from_the_stops_that_a_secret_was_made():
    quiet, plotting = found(), found()
    play(quiet, "score")
    play(plotting, "scheme", {"words": "Poison"}, "score")
    seen = [[stop.lines for stop in Past(each, BO).stops] for each in (quiet, plotting)]
    assert seen[0] == seen[1]
    assert len(Past(plotting, ANN).stops) == len(seen[0]) + 1


def test_a_secret_stays_secret_in_the_time_before_it_came_out(game):
    play(game, "scheme", {"words": "Poison"}, "score", "confess")
    past = Past(game, BO)
    known = [bool(past.at(stop).view(BO).find(Plot, ANN)) for stop in range(len(past.stops))]
    assert known == [False, False, False, True]


@pytest.mark.parametrize(
    "write",
    [
        lambda copy: play(copy, "score"),
        lambda copy: copy.undo(),
        lambda copy: copy.set_pin(ANN, "1234"),
        lambda copy: copy.look("secrets"),
    ],
)
def test_nothing_can_be_written_to_the_past(saved, write):
    play(saved, "score", "score")
    copy = Past(saved, UMPIRE).at(2)
    before = saved.path.read_bytes(), everything(saved), everything(copy), vp(copy)
    with pytest.raises(Refusal):
        write(copy)
    assert (saved.path.read_bytes(), everything(saved), everything(copy), vp(copy)) == before


def test_a_file_gives_the_past_that_its_whole_history_does(saved):
    play(saved, "score", "end", "scheme", {"words": "Poison"}, "end", "score", "end")
    saved.undo()
    data = RuleData(id="house", audience=EVERYONE, body={"prize": 2})
    saved.enter("house", ORGANISER, lambda runner: runner.tx.put(data))
    play(saved, "score", "end", "score")
    rewind(saved, [e.number for e in saved.journal.entries() if e.title and e.turn == 4][-1])
    play(saved, "confess", "score", "score", "end", "score")
    whole = Campaign(saved.rules, saved.map, MemoryJournal(saved.journal.history()))

    def seen(campaign, seat):
        past = Past(campaign, seat)
        views = [past.at(stop).view(seat) for stop in range(len(past.stops))]
        return list(past.stops), [
            (*map(v.all, (Clock, Total, Plot, RuleData)), log(v)) for v in views
        ]

    for seat in (BO, UMPIRE):
        assert seen(saved, seat) == seen(whole, seat)


def test_a_look_at_one_turn_reads_no_other_turn(saved, monkeypatch):
    play(saved, *["score", "end"] * 4)
    read, decode = [], tables.decode_entry
    monkeypatch.setattr(tables, "decode_entry", lambda text: read.append(decode(text)) or read[-1])
    past = Past(saved, PUBLIC)
    assert vp(past.at(past.stops_in(3)[-1])) == 6
    assert [entry.turn for entry, _ in read] == [2, 3, 3]  # the first of them begins turn 3
