from random import Random

import pytest

from forlorn.campaign.order_text.words import key_of
from forlorn.map.files import parse_map, read_map, shipped_maps
from forlorn.map.naming import LONGEST, Names, missing_names


@pytest.mark.parametrize("theme", ["space", "fantasy", "city"])
def test_names_stay_short_and_distinct_long_after_the_plain_ones_run_out(theme):
    names = Names(theme, Random(1))
    given = [names.place("forest") for _ in range(4000)]
    assert len({name.casefold() for name in given}) == 4000 and max(map(len, given)) <= LONGEST


def test_a_name_suits_its_ground():
    names = Names("fantasy", Random(1))
    assert all(names.place("ice").endswith(("frost", "rime", "snow", "drift")) for _ in range(20))


@pytest.mark.parametrize("name", shipped_maps())
def test_every_shipped_territory_has_a_name_that_an_order_can_tell_from_the_rest(name):
    map = read_map(name)
    assert missing_names(map) == {}
    assert len({key_of(map.called(id)) for id in map.territories}) == len(map.territories)


def test_only_the_unnamed_are_named():
    places = '{id="A1", hex=[0,0]}, {id="A2", hex=[0,1], name="Ours"}, {id="Ohio", hex=[0,2]}'
    map = parse_map(f'version=1\nname="M"\n[[bodies]]\nid="b"\nname="B"\nterritories=[{places}]')
    assert list(missing_names(map)) == ["A1"]
    assert [map.labelled(id) for id in map.territories] == ["A1", "Ours (A2)", "Ohio"]
