"""A real army list, from the clipboard to its reinforcements, by mouse and keyboard alone."""

from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import Entrant
from forlorn.rules.games.detachments.rule_set import DETACHMENTS
from tests.app import hands
from tests.app.driver import Driver
from tests.rules.ground import small_map
from tests.rules.mechanics.kit import ROSARIUS, SPLIT, UNITS, Campaigners

SPREADSHEET = "Unit;Role;Points;Models;Save;Armour\n" + "\n".join(
    f"{u.name};{u.role};{u.points};{u.models};{f'{u.save}+' * bool(u.save)};"
    + "/".join(map(str, u.armour))
    for u in UNITS
)


def editor(driver, key):
    return next(each for each in driver.now.panel.editors if each.field.key == key)


def reach(driver, title, actor="p1"):
    """Everyone else holds, and takes what is suggested."""
    while not ((asked := driver.reach_prompt()).title.startswith(title) and asked.actor == actor):
        rolled = asked.kind == "roll"
        driver.answer(
            [3, 2][: len(asked.prompt.labels)] if rolled else asked.prompt.blind_example()
        )


def test_a_list_is_imported_built_fought_with_and_reinforced(qtbot):
    founding = Founding(
        name="Siege",
        rules=DETACHMENTS,
        map=small_map(spire="B5", artefact_holder="A4 C4"),
        entrants=[Entrant("T'au & <b>Sons</b>"), Entrant("Bob")],
        options={"dice": "typed"},
    )
    campaign = Campaign.found(founding)
    driver, table = Driver(qtbot, campaign), Campaigners(campaign)

    reach(driver, "Deploy")
    driver.press("Unit by unit")
    hands.import_list(editor(driver, "roster"), SPREADSHEET)
    assert "13 units, 2,100 pts" in hands.words(driver.now.stage)
    driver.press("Deploy")

    reach(driver, "Build your")
    with hands.opened(editor(driver, "detachments")) as builder:
        hands.drag_item(builder, "tank", "recon")
        assert "Tank cannot scout, having combined armour of 34" in hands.words(builder)
    assert not driver.now.main_button.isEnabled()
    driver.answer({"detachments": SPLIT})
    assert [table.points("Ann", kind) for kind in SPLIT] == [800, 600, 700]

    reach(driver, "Move your Combat")  # from C5, which is beside a holder
    driver.answer(["C4"])
    reach(driver, "Stack for")
    driver.answer({"support": "p1/2", "units_2": {"reserve": ["bikes"]}})
    reach(driver, "Battle 1", "organiser")
    driver.answer({"winner": "attacker"})
    reach(driver, "Casualties")
    losses = {"alpha": {"lost": 4, "kills": 1}, "tank": {"down": True}}
    driver.answer({"units": losses, "reserves": {"bikes": {"lost": 1}}})
    reach(driver, "Tank is Down")
    driver.answer([4])
    assert "Tank: Down, and was destroyed." in driver.words()
    assert (table.points("Ann", "combat"), table.bearer(ROSARIUS)[1]) == (520, "combat")

    reach(driver, "Supply")
    assert "You spend 2 of 2 RP" in hands.words(driver.now)  # as the form starts
    driver.draft({"replace_all": True})
    assert "That costs 4 RP, and you have 2." in hands.words(driver.now)
    order = {"replace_1": {"alpha": {"models": 4}}, "replace_2": {"bikes": {"models": 0}}}
    driver.answer({"replace_all": False, **order})
    alpha = table.squad("Ann", "alpha")
    assert (alpha.models, alpha.service.xp, table.rp("Ann")) == (10, 3, 1)
