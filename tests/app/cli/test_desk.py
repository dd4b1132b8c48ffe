import pytest


def first_result(forlorn):
    given = forlorn("answers c.forlorn --json").json()
    return next(each["number"] for each in given if each["title"].startswith("Battle"))


def test_an_act_is_listed_shown_and_done(forlorn):
    assert "desk.total" in forlorn("act c.forlorn").out
    assert '"reason"' in forlorn("act c.forlorn desk.total").out
    done = forlorn("act c.forlorn desk.total", '{"player": "p1", "amount": 40, "reason": "Prize"}')
    assert "now has 40. Reason: Prize" in done.out
    assert forlorn("status c.forlorn --json").json()["players"][0]["totals"]["vp"] == 40


def test_an_amendment_is_only_shown_until_it_is_applied(forlorn, files):
    line, before = f"amend c.forlorn {first_result(forlorn)}", files()
    assert "Nothing has changed" in forlorn(line, '{"winner": "draw"}').out
    assert files() == before
    assert forlorn(line, '{"winner": "draw"}', "--apply", "--reason", "A slip").status == 0
    assert "Reason: A slip" in forlorn("log c.forlorn").out
    assert forlorn("check c.forlorn").status == 0


def test_a_rewind_is_taken_back_by_restoring(forlorn):
    before = forlorn("status c.forlorn --umpire --json").json()
    forlorn(f"rewind c.forlorn {first_result(forlorn)}")
    assert forlorn("status c.forlorn --json").json()["turn"] == 1
    assert "Before a rewind" in forlorn("restore c.forlorn").out
    forlorn("restore c.forlorn backup-1")
    assert forlorn("status c.forlorn --umpire --json").json() == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("act c.forlorn desk.nothing", "There is no act"),
        ("act c.forlorn desk.total {}", "Player: this still needs an answer"),
        ("amend c.forlorn 99999 {} --apply", "There is no answer 99999"),
        ("amend c.forlorn 1 {} --apply", "Only an answer"),
        ("amend c.forlorn 2 7 --apply", "Name a territory"),
        ("rewind c.forlorn 1", "A rewind goes back to an answer"),
        (f"rewind c.forlorn 2 --reason {'x' * 201}", "Reason: give text of at most 200"),
        ("restore c.forlorn ../c.forlorn", "There is no backup or old history"),
    ],
)
def test_bad_input_is_refused_and_changes_no_file(forlorn, files, line, reason):
    before = files()
    outcome = forlorn(line)
    assert (outcome.status, outcome.out) == (1, "") and reason in outcome.err
    assert files() == before
