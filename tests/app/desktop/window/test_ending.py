import pytest

from forlorn.app.painting.chart import round_step, spread
from forlorn.app.printing.bulletin.text import recap_markdown
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.campaign.records import UMPIRE
from forlorn.rules import reports
from forlorn.rules.catalogue import rule_set
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES
from forlorn.rules.games.flags.agendas.warlords import Agenda
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.app.driver import Driver
from tests.app.printing.reading import opened, strays, text


def sealed(campaign, player=None):
    agendas = campaign.view(UMPIRE).all(Agenda)
    titles = [(AGENDA_RULES.shipped().aim(each.aim).title, each) for each in agendas]
    known = {title for title, each in titles if each.revealed_in is not None}
    return {title for title, each in titles if player in (None, each.owner)} - known


def test_the_last_screen_covers_the_map_with_the_chart_and_the_secrets(qtbot):
    campaign = demo_campaign(rule_set("flags"), players=12, turns=6, seed=1)
    driver = Driver(qtbot, campaign)
    assert sealed(campaign) and all(title in driver.words() for title in sealed(campaign))
    assert "VP by turn" in driver.words() and not driver.table.map.isVisible()
    driver.press("The map")
    assert driver.table.map.isVisible() and "VP by turn" not in driver.words()


@pytest.mark.parametrize("players", [2, 20])
def test_the_last_page_has_the_standings_the_chart_and_the_secrets(qapp, players):
    campaign = demo_campaign(rule_set("flags"), players=players, turns=6, seed=3)
    [final] = [each for each in Pack(campaign).documents if each.file_name == "final.pdf"]
    pdf = opened(final.content(Paper.LETTER))
    names = [player.name for player in campaign.view().players]
    wanted = [reports.heading(campaign.view()).outcome, "Turn 6", *names, *sealed(campaign)]
    assert [words for words in wanted if words not in text(pdf)] == []
    assert strays(pdf) == []


@pytest.mark.parametrize("rules", ["flags", "forlorn"])
def test_a_sealed_agenda_is_on_its_owners_slip_and_no_other_page(qapp, rules):
    campaign = demo_campaign(rule_set(rules), players=3, turns=1, seed=2, until="battles")
    assert not any(title in recap_markdown(campaign) for title in sealed(campaign))
    for document in Pack(campaign).documents:
        if document.pages:
            page = text(opened(document.content(Paper.A4)))
            own = sealed(campaign, *document.audience) if "secrets" in document.file_name else set()
            assert {title for title in sealed(campaign) if title in page} == own


def test_the_charts_scale_is_round_and_its_names_do_not_overlap():
    assert [round_step(span, 6) for span in (0, 6, 7, 113)] == [1, 1, 2, 20]
    assert spread([0, 5, 98, 99], 10, 100) == [0, 10, 90, 100]
