"""Commands, flags, JSON keys and Python names may be added, but never removed or renamed."""

import click

from tests.app.contract.surface import commands, promised, signature, surface


def test_every_promise_is_kept():
    assert len(promised()) > 500
    assert sorted(promised() - surface()) == []


def test_only_a_change_that_would_break_a_caller_breaks_a_promise():
    def keeps(function):
        return set(signature("f", lambda a, b=1, *, c=2: 0)) <= set(signature("f", function))

    assert keeps(lambda a, b=1, d=0, *, e=0, c=2: 0)
    assert not keeps(lambda a, b=1: 0)
    assert not keeps(lambda z, b=1, *, c=2: 0)
    assert not keeps(lambda a, d=0, b=1, *, c=2: 0)
    assert not keeps(lambda a, b=1, *, c=3: 0)
    assert not keeps(lambda a, b=1, *, c=2, d: 0)


def test_a_new_flag_may_not_be_required():
    def promises(*options):
        return set(commands(click.Command("x", params=[click.Option(["--a"]), *options])))

    assert promises() <= promises(click.Option(["--b"]))
    assert not promises() <= promises(click.Option(["--b"], required=True))
