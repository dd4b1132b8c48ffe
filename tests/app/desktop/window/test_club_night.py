"""A club's first evening, from the welcome screen to the printer, by mouse and keyboard alone."""

from random import Random

import pypdfium2
from PySide6.QtWidgets import QComboBox, QLineEdit

from forlorn.campaign.audit import faults
from forlorn.campaign.prompts import RollDice
from forlorn.campaign.records import PUBLIC, UMPIRE, LogLine
from forlorn.rules import reports
from forlorn.rules.mechanics.armies.detachment_rules import RECON
from forlorn.rules.mechanics.armies.forces import Detachment
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.challenges.challenging import Challenge
from forlorn.rules.mechanics.movement.marching import Move
from forlorn.rules.mechanics.scouting.exploration import is_unexplored
from forlorn.rules.tools.bots.play import bot_answer
from tests.app import hands
from tests.app.driver import Driver

NAMES = ("T'au & <b>Sons</b>", "R&D", "Iron Wardens")


def test_three_players_set_up_play_two_turns_reopen_and_print(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "forlorn.app.desktop.start.wizard.naming.documents_folder", lambda: tmp_path
    )
    generator = Random(1)
    driver = Driver(qtbot)
    with hands.in_dialog(_go_through_the_wizard):
        driver.press("New campaign")
    driver.activate()

    _play(driver, generator, lambda asked: isinstance(asked.step, EnterResult))
    path, asked = driver.session.campaign.path, driver.session.current
    driver.window.close()

    driver = Driver(qtbot)
    hands.click(hands.find_containing(driver.window.welcome, path.stem))
    assert driver.session.current.id == asked.id
    assert all(
        name in hands.words(driver.now.stage)
        for name in map(driver.session.view.name, asked.prompt.players)
    )

    _play(driver, generator, lambda _: driver.session.view.turn == 3)
    campaign = driver.session.campaign
    umpire = campaign.view(UMPIRE)
    log = "\n".join(line.text for line in umpire.filed(LogLine))
    assert [player.name for player in umpire.players] == list(NAMES)
    assert " moved from " in log
    assert " more from their " in log  # a stacked battle
    assert " challenged " in log
    secrets = [line for line in umpire.filed(LogLine) if PUBLIC not in line.audience]
    assert any(line.faces[:1] == (6,) and "Resource" in line.text for line in secrets)
    assert any(battle["winner"] for battle in reports.status(umpire)["battles"])
    assert faults(campaign) == []

    pack = tmp_path / "pack"
    pack.mkdir()
    with hands.in_dialog(lambda dialog: _save_the_pack(dialog, pack)):
        driver.press("Print turn pack")
    briefings = sorted(pack.glob("*-turn-*/private/briefing-*.pdf"))
    pages = [pypdfium2.PdfDocument(each)[0].get_textpage().get_text_range() for each in briefings]
    assert len(pages) == 3
    assert all(any(name in page for page in pages) for name in NAMES)
    assert len([*pack.glob("*-turn-*/shared/map.pdf")]) == 1


def _go_through_the_wizard(wizard):
    hands.press(wizard, "Next")
    hands.press(wizard, "Next")
    for seat, name in enumerate(NAMES, 1):
        hands.type_into(hands.find(wizard, f"Player {seat} name", QLineEdit), name)
    hands.press(wizard, "Next")
    hands.pick_item(hands.find(wizard, "Dice", QComboBox), 1)
    hands.press(wizard, "Next")
    hands.press(wizard, "Create")


def _save_the_pack(dialog, folder):
    def name_the_folder(chooser):
        hands.type_into(chooser.findChild(QLineEdit), str(folder))
        chooser.accept()

    with hands.in_dialog(name_the_folder):
        hands.press(dialog, "Save PDFs…")
    hands.press(dialog, "Close")


def _play(driver, generator, until):
    while not until(asked := driver.reach_prompt()):
        if driver.session.is_planning:
            _sit(driver, generator)
        else:
            driver.answer(_decide(driver.session.campaign, asked, generator))


def _sit(driver, generator):
    campaign = driver.session.campaign
    while (asked := driver.session.own_seat.prompts()[0]).slot:
        driver.give(asked.slot.word, _decide(campaign, asked, generator))
    driver.press("Seal my orders")


def _decide(campaign, asked, generator):
    """As a bot would, but keen to explore, challenge and stack."""
    prompt, view = asked.prompt, campaign.view(asked.seat)
    if isinstance(prompt, RollDice):
        secret = asked.seat != PUBLIC
        return [prompt.sides] * len(prompt.labels) if secret else prompt.random(generator)
    match asked.step:
        case Move(detachment=id) if view.get(Detachment, id).kind == RECON:
            ends = (end for end in prompt.routes if is_unexplored(view, end))
            return next((list(prompt.routes[end]) for end in ends), [])
        case Move():
            return []
        case Challenge():
            return prompt.example()
    answer = bot_answer(campaign, asked, generator)
    if "combat_territory" in (answer if isinstance(answer, dict) else ()):
        # Everyone deploys together, so that there is always someone to stack with.
        home = answer["combat_territory"]
        return {key: home if key.endswith("_territory") else v for key, v in answer.items()}
    return answer
