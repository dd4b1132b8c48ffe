"""Retakes the guide's pictures: python docs/images/retake.py"""

import os
import tempfile
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random

import pypdfium2
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.editor.window import MapEditor
from forlorn.app.desktop.lab.window import LabWindow
from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.app.printing.bulletin.picture import bulletin_png
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.armies.forces import enemies_in
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.play import play
from forlorn.rules.tools.week.bulletin import bulletin

HERE = Path(__file__).parent


def take(widget, name):
    QTest.qWait(3000)  # for the camera, and the map's tiles
    widget.grab().save(str(HERE / name))


def a_sitting(window):
    def attacks(asked):
        routes = asked.prompt.routes if asked.slot and asked.slot.word == "combat" else {}
        view = campaign.view()
        near = (end for end, way in routes.items() if len(way) == 1 and end in capital(view))
        return [end for end in near if enemies_in(view, asked.actor, end)]

    def capital(view):
        return [id for id, place in view.map.territories.items() if place.body == "forlorn"]

    for seed in count(1):  # until somebody has an attack to make, and others have sealed
        campaign = demo_campaign(RULE_SETS["forlorn"], players=6, turns=1, seed=seed)
        campaign.generator = Random(1)
        play(campaign, Random(1), lambda asked: "p2" < asked.actor < "p6" and attacks(asked))
        if asked := campaign.open_prompts().first():
            break
    seat, routes, target = Seat(campaign, asked.actor), asked.prompt.routes, attacks(asked)[0]
    seat.give("combat", routes[target])
    for word in ("recon", "occupation"):
        if (order := seat.plan().order(word)) and order.prompt.routes:
            steps = (way for way in order.prompt.routes.values() if len(way) == 1)
            near = (way for way in steps if way[0] not in (target, asked.prompt.origin))
            seat.give(word, next(near, ()))
    if order := seat.plan().order("expand"):
        seat.give("expand", order.prompt.example())
    window.show_campaign(campaign)
    screen = window.campaign_screen
    screen.session.call(asked.actor)
    screen.show_session()
    take(window, "curtain.png")
    screen.session.take_seat(asked.actor)
    screen.show_session()
    screen.table.planner.choose("")
    QTest.qWait(500)
    screen.table.map.zoom_to(["F7", "F11", "F20", "F21", "F25", "F35"])  # three coasts
    take(window, "window.png")


def some_results(window):
    window.show_campaign(demo_campaign(RULE_SETS["forlorn"], turns=2, seed=1, until="battles"))
    take(window, "results.png")


def two_pages():
    campaign = demo_campaign(RULE_SETS["forlorn"], players=6, turns=2, seed=21, until="battles")
    documents = Pack(campaign, colour=True).documents
    both = QImage(1500, 1060, QImage.Format.Format_RGB32)
    both.fill(Qt.GlobalColor.gray)
    with QPainter(both) as painter:
        for place, kind in enumerate(("briefing", "battle")):
            document = next(each for each in documents if each.file_name.startswith(kind))
            page = pypdfium2.PdfDocument(document.content(Paper.A4))[0].render(1.24)
            size = page.width, page.height, page.stride
            image = QImage(bytes(page.buffer), *size, QImage.Format.Format_BGR888)
            painter.drawImage(8 + place * 746, 8, image)
    both.save(str(HERE / "pack.png"))


def the_editor_and_the_lab():
    rules = RULE_SETS["flags"]
    editor, lab = MapEditor(None, rules.usual_map(5)), LabWindow(None, rules)
    for each in (editor, lab):
        each.show()
        each.resize(1366, 730)
    take(editor, "map-editor.png")
    lab.setup.games.setValue(400)
    lab.setup.seed.setText("1")
    lab.start_button.click()
    while not lab.setup.isEnabled():
        QTest.qWait(200)
    take(lab, "balance-lab.png")


def a_bulletin():
    campaign = demo_campaign(RULE_SETS["forlorn"], turns=3, seed=1, until="battles")
    picture = Image.open(BytesIO(bulletin_png(campaign.view(), bulletin(campaign))))
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(HERE / "bulletin.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as settings:
        os.environ["XDG_CONFIG_HOME"] = settings
        app = QApplication(["retake", "-platform", "offscreen"])
        window = window_with_menus()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1500, 900)
        window.show()
        wizard = NewCampaignWizard(window)
        wizard.resize(1040, 660)
        wizard.show()
        take(wizard, "wizard.png")
        wizard.hide()
        a_sitting(window)
        some_results(window)
        window.show_campaign(demo_campaign(RULE_SETS["flags"], turns=6, seed=1))
        take(window, "ending.png")
        two_pages()
        a_bulletin()
        the_editor_and_the_lab()
