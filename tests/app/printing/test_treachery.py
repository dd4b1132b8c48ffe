"""Treachery and Honour on paper."""

from itertools import pairwise

import pytest

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.map.model import NO_MAP
from forlorn.rules import reports
from forlorn.rules.games.treachery.battle_rules import MISSIONS, TREACHERY_RULES
from forlorn.rules.games.treachery.layouts import BATTLEFIELDS
from forlorn.rules.games.treachery.wording import dice_tables
from tests.app.painting.boards import AWKWARD_NAME
from tests.app.printing.reading import opened, printed, strays, text
from tests.rules.games.treachery.club import ANN, BOB, begun, crusaders

NAMES = (AWKWARD_NAME, "Bob", "The Most Ancient and Honourable Company of the Far Rim", "Dee")


def squeezed(words):
    """A line may break at a hyphen, or between any two words."""
    return "".join(letter for letter in words if letter not in " -\x02\ufffe")


def document(game, name):
    [found] = (each for each in Pack(game.campaign).documents if each.file_name == name)
    return opened(found.content(Paper.A4))


@pytest.mark.parametrize("mission", MISSIONS.shipped().missions, ids=lambda mission: mission.id)
def test_every_mission_prints_whole_on_one_double_sided_sheet(mission):
    game, book = crusaders(names=NAMES), TREACHERY_RULES.shipped()
    game.choose(mission.id)
    [sheet] = reports.battle_sheets(game.umpire)
    lost = (book.lost_rules.rows[id] for id in mission.house_rules)
    to_do = (
        x for x in book.sequence if x.title not in ("Select battle size", "Determine the mission")
    )
    wanted = [
        sheet.diagram.caption,
        *(award.text for award in BATTLEFIELDS.shipped().missions[mission.id].scoring),
        *(*NAMES, mission.title, mission.briefing, mission.markers, *mission.roles),
        *(rule.text for rule in (*mission.rules, *lost, *book.play, *to_do)),
        f"Determine the mission. This is {mission.title}.",
        *(row.text for table in dice_tables(game.umpire, mission) for row in table.rows),
        *(bonus.text for bonus in (*book.underdogs.rows, mission.bonus) if bonus),
    ]
    for paper in Paper:
        pages = battle_pages(sheet, NO_MAP, paper)
        pdf = printed(pages, paper)
        found = squeezed(text(pdf))
        assert [words for words in wanted if squeezed(words) not in found] == []
        assert strays(pdf) == [] and len(pages) <= 2
        for page in pages:
            assert all(a.bottom() <= b.top() for (_, a), (_, b) in pairwise(page.placed))


@pytest.mark.parametrize("mission", ["crate", "archeotech", "device", "pods", "monument"])
def test_the_longest_missions_leave_room_for_the_result_on_a4(mission):
    game = crusaders()
    game.choose(mission)
    pdf = document(game, "battle-1.pdf")
    assert len(pdf) == 1 and strays(pdf) == []
    for asked in ("As you play", "Mission points", "Army all Battle Ready", "What happened"):
        assert asked in text(pdf)


def test_crusade_cards_show_tallies_rank_keyword_and_honours():
    game = crusaders()
    game.answer("Muster your army", {"keyword": "Treacherous", "unit": "captain"}, ANN)
    game.fight("probe", 5)
    game.answer("Update your Crusade cards", {"units": {"captain": {"kills": 7, "agendas": 2}}})
    game.answer("Choose a Battle Honour", {"honour": "swift"})
    pdf = document(game, "crusade-Ann.pdf")
    found = squeezed(text(pdf))
    card = "Captain HQ, 5 Power, Proven TREACHEROUS 1 Battles played 1 Survived 7 Units killed 5 XP"
    assert squeezed(f"{card} 1 Crusade points Swift.") in found
    assert squeezed("Battle tally 1 Requisition points 4") in found
    assert strays(pdf) == []


def test_a_slip_has_boxes_for_secrets_and_then_only_its_owners():
    game = crusaders()
    game.choose("beacon")
    assert "Activator Deactivator" in text(document(game, "secrets-Ann.pdf"))
    game = begun("beacon")
    assert reports.slip(game.campaign.view(ANN)) is None
    game.sit(ANN, role="Deactivator")
    assert "Role: Deactivator" in text(document(game, "secrets-Ann.pdf"))
    assert reports.slip(game.campaign.view(BOB)) is None
    for name in ("briefing-Ann.pdf", "battle-1.pdf"):
        assert "Role:" not in text(document(game, name))
