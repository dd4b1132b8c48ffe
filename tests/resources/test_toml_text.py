import pytest

from forlorn.campaign.errors import Refusal
from forlorn.map.files import MapError, parse_map
from forlorn.resources.toml_text import parse_toml
from forlorn.rules.catalogue import rule_set
from forlorn.rules.custom.files import parse_definition
from forlorn.rules.tools.house_rules.files import read_rules


@pytest.mark.parametrize("part", ["a.", "a . ", '"a\\"".', "'a'."])
@pytest.mark.parametrize("place", ["{}", "x = 1\n[[ {}", "x = {{ {}", "x = {{ y = 1, {}"])
def test_every_reader_refuses_an_endless_key_before_it_parses(part, place, tmp_path):
    (path := tmp_path / "r.toml").write_text(text := place.format(part * 500))
    with pytest.raises(Refusal, match="at most 16 deep"):
        parse_definition(text)
    with pytest.raises(Refusal, match="nested too deeply"):
        read_rules(path, rule_set)
    with pytest.raises(MapError, match="nests deeper"):
        parse_map(text)


def test_dots_in_a_value_are_no_key():
    assert parse_toml('a.b.c = 1.5\nrows = [\n"F.F.F.F", "F.F.F.F"]', 3)["rows"] == ["F.F.F.F"] * 2


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000, "0b" + "1" * 20_000], ids=len)
def test_an_endless_number_is_refused_in_plain_words(number):
    with pytest.raises(Refusal, match="A number has too many digits"):
        parse_definition(f'format = "forlorn-campaign"\nversion = {number}')


def test_half_of_a_character_is_refused_before_anything_tries_to_store_it():
    assert parse_toml('name = "😀"', 4) == {"name": "😀"}
    with pytest.raises(ValueError, match="half of a character"):
        parse_toml('name = "\udc80"', 4)
