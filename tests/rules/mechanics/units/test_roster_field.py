from collections import Counter
from itertools import combinations
from random import Random

import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts import Form
from forlorn.rules.mechanics.units.invented import invented_roster
from forlorn.rules.mechanics.units.roster_field import items_of, roster_field, rows_of, units_from

RANGERS = {"name": "Rangers", "points": 90}


def units(rows, **options):
    return units_from(roster_field("roster", "Roster").check(rows), **options)


def test_like_units_get_their_own_ids_and_labels():
    items = items_of(units([RANGERS, {**RANGERS, "role": "troops", "models": 5, "save": "4+"}]))
    assert [(item.id, item.label, item.detail) for item in items] == [
        ("rangers", "Rangers 1", ""),
        ("rangers-2", "Rangers 2", "Troops, 5 models, 4+ save"),
    ]


def test_a_new_unit_never_takes_a_kept_or_retired_id():
    rows = [RANGERS, {"id": "rangers", "name": "Renamed", "points": 5}]
    assert [unit.id for unit in units(rows, retired=["rangers-2"])] == ["rangers-3", "rangers"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"points": 5}, "row 1, Unit: give it a name"),
        ({"name": "A"}, "row 1, Points: this still needs an answer"),
        ({**RANGERS, "armour": "12/12"}, "front, side and rear"),
    ],
)
def test_a_bad_row_is_refused(row, cause):
    with pytest.raises(Refusal, match=cause):
        units([row])


def test_a_skipped_roster_breaks_no_rule():
    field = roster_field("roster", "Roster", faults=lambda _: ["Needs an HQ."])
    assert field.check([]) == []
    with pytest.raises(Refusal, match="Needs an HQ"):
        field.check([RANGERS])


@pytest.mark.parametrize("optional", [True, False])
def test_a_rivals_example_is_legal_and_tells_nothing_of_the_roster(optional):
    forms = [
        Form(title="Muster", fields=[roster_field("roster", "Roster", mine, optional=optional)])
        for mine in (units([RANGERS]), invented_roster(Random(1)))
    ]
    assert forms[0].blind_example() == forms[1].blind_example()
    assert forms[0].check(forms[0].blind_example()) == forms[0].example()


@pytest.mark.parametrize("points", [50, 500, 1000, 1999, 3000])
def test_an_invented_roster_has_the_size_asked_for_and_survives_the_table(points):
    for seed in range(20):
        roster = invented_roster(Random(seed), points)
        assert sum(unit.points for unit in roster) == points
        assert units(rows_of(roster)) == roster == invented_roster(Random(seed), points)


def forces(units, troops, fits=lambda _: True):
    """Each way to take a detachment with one HQ, and what it leaves."""
    for taken in combinations(filter(fits, units), 6):
        roles = Counter(unit.role for unit in taken)
        if roles["HQ"] == 1 and roles["Troops"] == troops and is_sized(taken):
            yield [unit for unit in units if unit not in taken]


def is_sized(units):
    return 500 <= sum(unit.points for unit in units) <= 1000


def test_the_usual_invented_roster_is_legal_and_splits_into_three_detachments():
    for seed in range(20):
        roster = invented_roster(Random(seed))
        roles = Counter(unit.role for unit in roster)
        assert (roles.pop("HQ"), roles.pop("Troops")) == (3, 6)
        assert max(roles.values()) <= 3
        assert min(unit.points for unit in roster if unit.role == "HQ") < 150
        after_recon = forces(roster, 2, lambda unit: unit.save != 2 and sum(unit.armour) <= 33)
        assert any(is_sized(last) for rest in after_recon for last in forces(rest, 2))
