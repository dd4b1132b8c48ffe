"""Answers any prompt through the main window's widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from forlorn.app.desktop.panels.battle_card import BattleCard
from forlorn.app.desktop.panels.results import ResultsPanel
from forlorn.app.desktop.widgets.tiles import Tile
from forlorn.app.desktop.window.menus import window_with_menus
from forlorn.campaign.prompts import Choose, Form, PickPath, PickTerritory, RollDice
from forlorn.rules.mechanics.battles.entry import ResultQuestion
from tests.app import hands


class Driver:
    def __init__(self, qtbot, campaign=None, *, to_task=True):
        self.window = window_with_menus()
        qtbot.addWidget(self.window)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 700)
        if campaign:
            self.window.show_campaign(campaign)
        self.window.show()
        self.activate()
        if campaign and to_task and self.now.resume.isVisible():  # a league opens on its table
            hands.click(self.now.resume)

    @property
    def screen(self):
        return self.window.campaign_screen

    @property
    def session(self):
        return self.screen.session

    @property
    def table(self):
        return self.screen.table

    @property
    def now(self):
        return self.table.now

    @property
    def planner(self):
        return self.table.planner

    @property
    def curtain_is_down(self):
        return self.screen.curtain.isVisible()

    def activate(self):
        """With no window manager, nothing hands the keyboard back when a dialog closes."""
        self.window.activateWindow()
        hands.settle()

    def press(self, name):
        hands.press(self.window, name)

    def words(self, *, hidden_too=False):
        return hands.words(self.window, hidden_too=hidden_too)

    def show_map(self):
        if self.now.stage.isVisible():
            hands.click(self.now.swap)

    def click_hex(self, territory, modifier=hands.PLAIN):
        if not self.table.map.isVisible():
            self.show_map()
        hands.click(self.table.map, self.table.map.point_of(territory), modifier)

    def use_seat_menu(self, text):
        hands.choose_from(self.table.top_bar.seats, text)
        self.activate()

    def reach_prompt(self):
        """Read any outcome and lift any curtain, and return what is asked."""
        if self.session.lingering:
            self.press("Continue")
        if self.curtain_is_down:
            hands.key("Return")
        return self.session.current

    def answer(self, answer):
        serial, panel = self.session.campaign.head.serial, self.now.panel
        if isinstance(panel, ResultsPanel) and isinstance(
            self.session.current.step, ResultQuestion
        ):
            self.enter_result(self.session.current.step.battle, answer)
        elif named := [each for each in panel.alternatives() if each.answer == answer]:
            self.press(named[0].label)
        else:
            self.draft(answer)
            assert self.clipped() == []
            assert self.now.main_button.isEnabled(), self.now.status.text()
            hands.click(self.now.main_button)
        assert self.session.campaign.head.serial > serial

    def give(self, word, answer):
        """An order in a sitting, by the fewest clicks."""
        planner = self.planner
        if planner.word != word:
            hands.click(planner.list.cards[word])
        panel = planner.panel
        if named := [each for each in panel.alternatives() if each.answer == answer]:
            self.press(named[0].label)
        else:
            self.draft(answer, panel)
            if planner.panel is panel:
                self.press("Give this order")
        assert planner.plan.order(word).answer == panel.prompt.check(answer)

    def card(self, number):
        return hands.find(self.window, f"Battle {number}", BattleCard)

    def enter_result(self, battle, answer):
        card = self.now.panel.cards[battle]
        fields = card.form.fields
        if any(f.folded and answer.get(f.key, f.default) != f.default for f in fields):
            hands.press(card, "More")
        if "winner" in answer:
            place = [choice.id for choice in fields[0].choices].index(answer["winner"])
            hands.click(card.winners.findChildren(QAbstractButton)[place])
        for panel in card.panels:
            hands.fill_form(panel, answer, self.click_hex)
        if card.is_changed:
            hands.press(card, "Update" if "winner" in answer or card.is_entered else "Enter result")
        elif not card.is_entered:
            hands.choose_from(card.unplayed.menu(), "Nobody scored: a draw")
            self.activate()

    def clipped(self):
        """The wrapped text that has less height than it needs."""
        hands.settle()
        labels = (each for each in self.window.findChildren(QLabel) if each.isVisible())
        wrapped = [each for each in labels if each.wordWrap()]
        wrapped += [each for each in self.window.findChildren(Tile) if each.isVisible()]
        short = (each for each in wrapped if each.heightForWidth(each.width()) > each.height())
        return [each.text() or each.accessibleName() for each in short]

    def draft(self, answer, panel=None):
        panel = panel or self.now.panel
        match prompt := panel.prompt:
            case Choose():
                place = [choice.id for choice in prompt.choices].index(answer)
                hands.click(panel.findChildren(QAbstractButton)[place])
            case PickTerritory():
                self.click_hex(answer)
            case PickPath() if prompt.routes.get(answer[-1]) == tuple(answer):
                self.click_hex(answer[-1])
            case PickPath():
                for step in answer:
                    self.click_hex(step, hands.SHIFT)
            case RollDice():
                hands.enter_faces(panel, answer)
            case Form() if isinstance(panel, ResultsPanel):
                battles = self.session.current.step.meanings(self.session.view)
                for field in prompt.fields:
                    [fate] = [each for each in field.choices if each.id == answer[field.key]]
                    menu = panel.cards[battles[field.key]].unplayed.menu()
                    hands.choose_from(menu, f"{fate.label}: {fate.detail}")
                    self.activate()
            case Form():
                hands.fill_form(panel, answer, self.click_hex)
