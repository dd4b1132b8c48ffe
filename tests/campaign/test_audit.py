import pytest

from forlorn.campaign.audit import faults
from forlorn.campaign.errors import SaveError
from tests.campaign.storage.damage import forge
from tests.campaign.toy import BO, play, reopen


def test_an_honest_campaign_is_whole(game):
    play(game, "spree", "scheme", {"words": "ambush"}, "end", "score")
    game.undo()
    game.set_pin(BO, "1234")
    game.set_pin(BO, "")
    game.look("the plots")
    assert faults(game) == []


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        (
            "UPDATE records SET body = json_set(body, '$.amount', 50) WHERE kind = 'total'",
            "Ann has 50 VP, but the ledger adds up to 3",
        ),
        ("DELETE FROM archive WHERE kind = 'ledger_line'", "the ledger adds up to 0"),
        ("DELETE FROM records WHERE kind = 'total'", "do not match the history"),
        ("DELETE FROM entries WHERE number = 3", "do not match the history"),
        ("DELETE FROM entries", "does not account for"),
        ("UPDATE head SET serial = 1", "behind its history"),
    ],
)
def test_damage_is_found(saved, path, script, fault):
    play(saved, "score", "score", "end")
    forge(path, script)
    with reopen(path) as damaged:
        assert fault in " ".join(faults(damaged))


@pytest.mark.parametrize("table", ["entries", "archive"])
@pytest.mark.parametrize("body", ["'{'", "NULL", "7"])
def test_a_part_that_cannot_be_read_is_an_error(saved, path, table, body):
    forge(path, f"UPDATE {table} SET body = {body}")
    with pytest.raises(SaveError, match="damaged"), reopen(path) as damaged:
        faults(damaged)
