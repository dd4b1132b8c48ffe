import pytest

from forlorn.rules import reports
from tests.rules.random_play import many


@pytest.mark.parametrize("seed", range(len(many.WAYS)), ids=map(" ".join, many.WAYS))
def test_every_way_of_playing_passes(seed):
    assert many.play(seed)["answers"]


def test_a_secret_that_is_shown_fails(monkeypatch):
    monkeypatch.setattr(reports, "seat_sections", lambda view: reports.status(view.unveiled()))
    with pytest.raises(AssertionError, match=r"a secret changes .*panels"):
        many.play(many.WAYS.index(("detachments", "sealed")))
