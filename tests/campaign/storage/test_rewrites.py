import pytest

from forlorn.campaign.storage.rewrites import Rewrites

OLD, NEW = {"step": "old.ask", "actor": "p1", "n": 1}, {"step": "new.ask", "actor": "p1", "n": 2}


def fact(tag, **fields):
    return {"record": tag, "audience": [], "id": "x", **fields}


@pytest.fixture
def rewrites():
    rewrites = Rewrites()
    rewrites.rename_step("old.ask", "new.ask")
    rewrites.step("old.ask")(lambda step, _: step | {"n": step["n"] + 1})
    rewrites.answer("old.ask")(lambda answer, _: [answer])
    rewrites.subject("old.ask")(lambda subject, _: str(int(subject) + 1))
    rewrites.rename_fact("fight", "battle")
    rewrites.fact("fight")(lambda fight, _: [fight, fact("side", who=fight.pop("who"))])
    return rewrites


def test_pending_steps_are_rewritten_wherever_they_wait(rewrites):
    def queue(step, answer):
        return fact(
            "queue",
            line=[dict(step), {"step": "outer", "then": [dict(step)]}],
            asides=[{"step": dict(step), "id": "7"}],
            rolling={"step": dict(step), "answer": answer},
        )

    assert rewrites.facts(queue(OLD, {"step": "old.ask"}), "") == [
        queue(NEW, [{"step": "old.ask"}])
    ]


def test_waiting_answers_and_kept_rolls_follow_their_step(rewrites):
    def waiting(step, subject, answer):
        during = [1, step, "p1", subject]
        return fact("old_answer", step=step, subject=subject, answer=answer, during=during)

    def kept(step):
        return fact("kept_rolls", rolls=[fact("roll", step=step)])

    assert rewrites.facts(waiting("old.ask", "1", "a"), "") == [waiting("new.ask", "2", ["a"])]
    assert rewrites.facts(kept("old.ask"), "") == [kept("new.ask")]


def test_an_entry_has_a_change_for_each_part_of_a_split_record_that_changed(rewrites):
    change = {"turn": 1, "before": fact("fight", who="p1"), "after": fact("fight", who="p2")}
    entry = {"step": "old.ask", "subject": "1", "answer": "a", "changes": [change]}
    assert rewrites.entry(entry, "") == {
        "step": "new.ask",
        "subject": "2",
        "answer": ["a"],
        "changes": [
            {"turn": 1, "before": fact("side", who="p1"), "after": fact("side", who="p2")},
        ],
    }
    roll = {"step": "roll", "subject": "old.ask/F4", "answer": [6], "changes": []}
    assert rewrites.entry(dict(roll), "") == roll | {"subject": "new.ask/F4"}


@pytest.mark.parametrize(("rules", "options"), [("flags", {"a": 1, "b": 0}), ("other", {"a": 1})])
def test_an_options_old_value_is_written_where_none_was_chosen(rewrites, rules, options):
    for name in "ab":
        rewrites.option(name, 0, "flags")
    [charter] = rewrites.facts(fact("charter", options={"a": 1}), rules)
    assert charter["options"] == options
