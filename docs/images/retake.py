"""Retakes the guide's pictures: python docs/images/retake.py"""

import os
import tempfile
from pathlib import Path
from random import Random

import pypdfium2
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from forlorn.app.desktop.start.wizard import NewCampaignWizard
from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.mechanics.armies.forces import enemies_in
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.bots.play import play

HERE = Path(__file__).parent


def take(widget, name):
    for _ in range(10):
        QApplication.processEvents()
    widget.grab().save(str(HERE / name))


def a_move(window):
    campaign = demo_campaign(RULE_SETS["forlorn"], players=7, turns=2, seed=1)
    campaign.generator = Random(1)

    def attacks(asked):
        routes = asked.prompt.routes if "Combat" in asked.title and asked.kind == "path" else {}
        view = campaign.view()
        return [end for end in routes if routes[end][1:] and enemies_in(view, asked.actor, end)]

    play(campaign, Random(1), attacks)
    asked = campaign.prompts("umpire")[0]
    window.show_campaign(campaign)
    screen = window.campaign_screen
    screen.session.take_seat(asked.actor)
    screen.show_session()
    screen.table.now.panel.pick(attacks(asked)[0])
    take(window, "window.png")


def two_pages():
    campaign = demo_campaign(RULE_SETS["flags"], turns=4, seed=1, until="battles")
    documents = Pack(campaign).documents
    both = QImage(1500, 1060, QImage.Format.Format_RGB32)
    both.fill(Qt.GlobalColor.gray)
    with QPainter(both) as painter:
        for place, kind in enumerate(("briefing", "battle")):
            document = next(each for each in documents if each.file_name.startswith(kind))
            page = pypdfium2.PdfDocument(document.content(Paper.A4))[0].render(1.24, grayscale=True)
            size = page.width, page.height, page.stride
            image = QImage(bytes(page.buffer), *size, QImage.Format.Format_Grayscale8)
            painter.drawImage(8 + place * 746, 8, image)
    both.convertToFormat(QImage.Format.Format_Grayscale8).save(str(HERE / "pack.png"))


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
        a_move(window)
        window.show_campaign(demo_campaign(RULE_SETS["flags"], turns=6, seed=1))
        take(window, "ending.png")
        two_pages()
