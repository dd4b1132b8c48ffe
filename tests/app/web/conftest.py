from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.app.web.club import Club, at_a_sitting


@pytest.fixture
def host(tmp_path):
    """Makes a `Club` of a campaign that has no file yet."""
    folders = (tmp_path / str(number) for number in count())
    with ExitStack() as stack:

        def host(campaign, **more):
            (folder := next(folders)).mkdir()
            return stack.enter_context(closing(Club(campaign, folder, **more)))

        yield host


@pytest.fixture
def club(host):
    return host(at_a_sitting())
