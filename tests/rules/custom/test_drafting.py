from pathlib import Path

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from forlorn.campaign.errors import Refusal
from forlorn.rules.custom import template_files
from forlorn.rules.custom.checks.review import problems
from forlorn.rules.custom.drafting.draft import Draft
from forlorn.rules.custom.drafting.spots import top, without
from forlorn.rules.custom.drafting.wording import phrases
from forlorn.rules.custom.files import parse_definition, template
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.schema.economy import EventTable, Money
from forlorn.rules.custom.schema.fields import Part
from tests.rules.custom.club import definition

FILES = [*template_files().values(), *sorted((Path(__file__).parent / "clubs").glob("*.toml"))]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_opening_and_saving_loses_nothing(file):
    text = file.read_text("utf-8")
    first = parse_definition(text)
    draft = Draft(first, text)
    assert draft.text() == text
    draft.set(("title",), "Ours")
    assert encode(parse_definition(draft.text())) == encode(replace(first, title="Ours"))
    for part in (each for each in top(first).everything() if isinstance(each.value, Part)):
        shown = [spot.key for phrase in phrases(first, part) for spot in phrase.spots]
        assert sorted(shown) == sorted(each.key for each in part.inside())


@pytest.mark.parametrize("id", template_files())
def test_renaming_everything_follows_through(id):
    first = template(id)
    draft = Draft(first)
    for spot in top(first).everything():
        is_a_hex = spot.path[:2] == ("map", "places") and first.map.kind == "hexes"
        if spot.key == "name" and spot.value and not is_a_hex:
            draft.set(spot.path, f"Our {spot.value}")
    made = draft.finished()
    assert all(id.startswith("our_") for id in made.names("tile", "currency", "state", "table"))
    assert len(problems(made)) == len(problems(first))


def test_names_that_clash_or_have_no_latin_letters_get_ids_of_their_own():
    draft = Draft(definition(""))
    for name in ("Gold", "gold", "Золото", "3 Écus"):
        draft.set(("currencies", draft.new_id()), Money(name=name))
    assert list(draft.finished().currencies) == ["gold", "gold_2", "currency", "currency_3_ecus"]


def test_what_names_a_removed_thing_takes_to_its_namesake():
    draft = Draft(template("kingdoms"))
    draft.set(("currencies",), without(draft.definition.currencies, "gold"))
    draft.set(("currencies", id := draft.new_id()), Money(name="New currency", start=5))
    assert problems(draft.definition)
    draft.set(("currencies", id, "name"), "Gold")
    assert not problems(draft.definition)


def test_a_second_phase_of_a_kind_needs_no_id():
    draft = Draft(
        definition('rules = [{name = "A", when = "phase_ends", of = "rules_only", then = []}]')
    )
    draft.set(("calendar", "phases", 1), Stage(does="rules_only"))
    draft.set(("calendar", "phases", 0, "does"), "income")
    assert [each.key for each in draft.definition.calendar.phases] == ["income", "rules_only_2"]
    assert draft.definition.rules[0].of == "income"


def test_an_unfinished_draft_can_be_saved_and_opened():
    draft = Draft(definition(""))
    draft.set(("tables", "omens"), EventTable(name="Omens", rows=()))
    assert parse_definition(draft.text()) == draft.definition
    with pytest.raises(Refusal):
        draft.set(("summary",), "x" * 2001)
    assert not draft.definition.summary
