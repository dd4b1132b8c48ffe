import pytest

from tests.campaign.toy import found


@pytest.fixture
def path(tmp_path):
    return tmp_path / "toy.forlorn"


@pytest.fixture(params=["in memory", "in a file"])
def game(request, path):
    """Both journals have to keep the same promises."""
    with found(path if request.param == "in a file" else None) as campaign:
        yield campaign


@pytest.fixture
def saved(path):
    with found(path) as campaign:
        yield campaign


@pytest.fixture
def real_dice(path):
    with found(path, dice="typed") as campaign:
        yield campaign
