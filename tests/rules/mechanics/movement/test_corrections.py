from forlorn.rules.mechanics.units.roster_field import rows_of
from tests.rules.mechanics.kit import UNITS, WING, siege, unit
from tests.rules.table import Army, refused


def begun():
    ann = Army("A1", combat="A1", recon="", occupation="A1")
    table = siege(ann, Army("C8", combat="C8"), Army("C1"))
    return table.with_roster("Ann", alpha={"models": 6, "xp": 6, "honours": ("Steadfast.",)})


def correct(table, act, **answer):
    table.campaign.act(act, {**answer, "reason": "A slip"})


def test_a_detachment_is_put_on_the_map_whole_or_taken_off_it():
    table = begun().give("Ann", "combat", WING)
    with refused("only an assault"):
        correct(table, "detachments.set_position", piece="p1/2", territory="B5")
    correct(table, "detachments.set_position", piece="p1/2", territory="B2")
    correct(table, "detachments.set_position", piece="p1/1", remove=True)
    assert (table.where("Ann", "recon"), table.points("Ann", "recon")) == ("B2", 600)
    assert (table.where("Ann", "combat"), table.bearer(WING)) == (None, None)


def test_strength_is_corrected_without_the_log_giving_figures():
    table = begun()
    with refused("from 1 to 1,000"):
        correct(table, "detachments.set_strength/p2", full_1=1001)
    correct(table, "detachments.set_strength/p2", points_1=615)
    correct(table, "detachments.set_strength/p1", units_1={"alpha": {"xp": 4, "in": "p1/3"}})
    alpha = table.squads("Ann", 3)["alpha"]
    assert (table.points("Bob", "combat"), alpha.models, tuple(alpha.service.titles)) == (
        615,
        6,
        (),
    )
    assert "615" not in table.log()


def test_a_corrected_roster_keeps_each_units_losses_and_experience():
    table, rows = begun(), rows_of([*UNITS[:4], *UNITS[5:], unit("Walker", "Elites", 90)])
    rows[1] |= {"name": "Alpha Squad", "points": 220, "models": 11}
    correct(table, "detachments.set_roster/p1", roster=rows)
    squads = table.squads("Ann", 1)
    assert list(squads) == ["captain", "alpha", "beta", "guard", "walker"]
    assert (squads["alpha"].label, squads["alpha"].points, squads["alpha"].service.xp) == (
        "Alpha Squad (7)",
        140,
        6,
    )


def imported(**changes):
    """The roster as a file would bring it: in another order, and with no ids."""
    rows = (row | changes.get(row["id"], {}) for row in rows_of(reversed(UNITS)))
    return [{key: value for key, value in row.items() if key != "id"} for row in rows]


def test_a_roster_imported_again_keeps_each_units_detachment_and_experience():
    table = begun()
    correct(table, "detachments.set_roster/p1", roster=imported(alpha={"name": "First"}))
    alpha = table.squads("Ann", 1)["alpha"]
    assert (alpha.label, alpha.service.xp, tuple(alpha.service.titles)) == (
        "First (6)",
        6,
        ("Steadfast.",),
    )
    assert list(table.squads("Ann", 3)) == ["warden", "gamma", "delta", "guns"]


def test_an_imported_roster_asks_its_player_in_private_before_a_unit_loses_experience():
    table = begun()
    rows = imported(alpha={"name": "First", "points": 230})
    correct(table, "detachments.set_roster/p1", roster=rows, joins="p1/3")
    assert table.reach("Match your new list", "Ann").seat == "p1"
    table.answer("Match your new list", "Ann", {"alpha": "first"})
    alpha = table.squads("Ann", 1)["alpha"]
    assert (alpha.unit.name, alpha.service.xp, "First" in table.log("Bob")) == ("First", 6, False)


def test_a_destroyed_unit_cannot_be_given_experience():
    with refused("a destroyed unit has no XP"):
        correct(begun(), "detachments.set_strength/p1", units_1={"beta": {"models": 0, "xp": 2}})


def test_ground_and_artefacts_are_corrected():
    table = begun()
    correct(table, "detachments.set_ground", territory="A1", resource=2)
    correct(table, "spire.set_bearer", artefact=WING, bearer="p2/1")
    table.run_to("movement")
    assert (table.rp("Ann"), table.bearer(WING)) == (3, ("Bob", "combat"))
