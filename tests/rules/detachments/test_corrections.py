from forlorn.rules.rosters.entry import rows_of
from tests.rules.detachments.kit import UNITS, WING, siege, unit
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
    assert (table.points("Bob", "combat"), alpha.models, alpha.honours) == (615, 6, ())
    assert "615" not in table.log()


def test_a_corrected_roster_keeps_each_units_losses_and_experience():
    table, rows = begun(), rows_of([*UNITS[:4], *UNITS[5:], unit("Walker", "Elites", 90)])
    rows[1] |= {"name": "Alpha Squad", "points": 220, "models": 11}
    correct(table, "detachments.set_roster/p1", roster=rows)
    squads = table.squads("Ann", 1)
    assert list(squads) == ["captain", "alpha", "beta", "guard", "walker"]
    assert (squads["alpha"].label, squads["alpha"].points, squads["alpha"].xp) == (
        "Alpha Squad (7)",
        140,
        6,
    )


def test_ground_and_artefacts_are_corrected():
    table = begun()
    correct(table, "detachments.set_ground", territory="A1", resource=2)
    correct(table, "spire.set_bearer", artefact=WING, bearer="p2/1")
    table.run_to("movement")
    assert (table.rp("Ann"), table.bearer(WING)) == (3, ("Bob", "combat"))
