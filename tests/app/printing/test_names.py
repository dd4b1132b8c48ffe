import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forlorn.app.printing.names import file_stems


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Iron Wardens", "Iron-Wardens"),
        ("../x", "x"),
        ("=1+1", "1-1"),
        ("T'au & <b>Sons</b>", "Tau-b-Sons-b"),
        ("Железные Стражи", "Железные-Стражи"),
        ("???", "player"),
    ],
)
def test_a_name_keeps_only_its_letters_and_digits(name, stem):
    assert file_stems([name]) == [stem]


def test_names_that_a_disk_would_confuse_are_numbered():
    assert file_stems(["R&D", "r d", "R-D-2", "R/D"]) == ["R-D", "r-d-2", "R-D-2-2", "R-D-3"]


@settings(derandomize=True)
@given(st.lists(st.text(max_size=60) | st.text("aA ./\U0001d54e", max_size=60), max_size=8))
def test_stems_are_always_safe_and_distinct(names):
    stems = file_stems(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    for stem in stems:
        assert not re.search(r'[\x00-\x20<>:"/\\|?*.]', stem)
        assert 0 < len(stem.encode()) < 240
