"""No definition that passes the checker crashes, or reaches a dead end."""

import pytest

from tests.rules.custom.invented import play


@pytest.mark.parametrize("seed", range(12))
def test_a_random_definition_plays_to_its_end(seed):
    assert play(seed, ("sealed", "in_turn")[seed % 2]).view().clock.finished
