import pypdfium2
import pytest
from msgspec.structs import replace

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import PAPER
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.app.printing.pages.briefing import briefing_pages, slip_pages
from forlorn.app.printing.pages.poster import poster_pages
from forlorn.campaign.notes import Note, Section
from forlorn.rules.mechanics.display.sheets import Slip
from tests.app.painting.boards import AWKWARD_NAME, BOARD, SYSTEM
from tests.app.printing import samples
from tests.app.printing.reading import printed, smallest_type, strays, text, texts

SECRETS = [samples.section("Agenda", 4, "Burn the hive.")]


def briefing_pdf(briefing):
    return printed(briefing_pages(briefing, SYSTEM, Paper.A4))


def battle_pdf(**changes):
    return printed(battle_pages(samples.battle(**changes), SYSTEM, Paper.A4))


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("players", "battles", "effects"), [(5, 2, 4), (8, 3, 10)])
def test_a_usual_briefing_is_one_double_sided_sheet(paper, players, battles, effects):
    briefing = samples.briefing(players, battles, effects)
    assert len(briefing_pages(briefing, SYSTEM, paper, secrets=SECRETS)) == 2


@pytest.mark.parametrize("secrets", [1, 300])
def test_no_secret_is_in_front_however_much_room_there_is_and_none_is_lost(secrets):
    bare = samples.briefing(2, 0, 0, sections=(), orders=None)
    assert len(briefing_pages(bare, SYSTEM, Paper.A4)) == 1
    plots = samples.section("Plot", secrets, "Burn the hive before the turn is out.")
    pdf = printed(briefing_pages(bare, SYSTEM, Paper.A4, secrets=[plots]))
    front, *behind = texts(pdf)
    assert "Plot" not in front and "Overleaf: your secrets" in front
    assert all(note.title in " ".join(behind) for note in plots.notes)
    assert smallest_type(pdf) >= 7 and strays(pdf) == []


def test_nothing_empty_or_unmoved_is_printed():
    usual = samples.briefing()
    idle = replace(usual.ledgers[1], lines=())
    nothing = Section("Sightings", (), "Nothing yet.")
    found = text(
        briefing_pdf(replace(usual, ledgers=(usual.ledgers[0], idle), sections=(nothing,)))
    )
    assert "VP now" in found and "RP now" not in found and "Sightings" not in found


def test_a_briefing_has_battles_first_and_orders_on_the_back():
    front, back = texts(
        printed(briefing_pages(samples.briefing(), SYSTEM, Paper.A4, secrets=SECRETS))
    )
    order = ["Your battles", "Attack F14", "Yours", "Standings", "VP now", "Boon 003"]
    assert sorted(order, key=front.index) == order
    assert f"{AWKWARD_NAME} (you)" in front
    assert "Move the Combat Force" in back and "Agenda 003" in back


def test_the_map_is_vector_and_its_ids_can_be_selected():
    pdf = briefing_pdf(samples.briefing())
    assert list(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) == []
    own = {territory for territory, owner in BOARD.owners.items() if owner == "p1"}
    assert own and own <= set(texts(pdf)[0].split())


@pytest.mark.parametrize("players", [12, 32])
def test_a_crowded_briefing_keeps_everything_on_the_paper(players):
    briefing = samples.briefing(players, 7, 30, samples.LONG_NAME)
    briefing = replace(briefing, banner=briefing.standings.rows[1].banner)
    pdf = briefing_pdf(briefing)
    wanted = [row.banner.name for row in briefing.standings.rows]
    wanted += [note.title for note in briefing.effects.notes]
    found = text(pdf)
    assert [each for each in wanted if each not in found] == []
    assert strays(pdf) == []


def test_a_briefing_leaves_out_what_its_rules_do_not_have():
    usual = samples.briefing(battles=0)
    bare = replace(usual, ledgers=usual.ledgers[:1], forces=Section("Forces", ()), sections=())
    [page] = texts(briefing_pdf(replace(bare, orders=None)))
    assert "Nobody has attacked you" in page
    assert not any(word in page for word in ("Forces", "RP now", "orders", "verleaf"))


def test_a_battle_sheet_is_one_page_with_its_rolls_in_order():
    [page] = texts(battle_pdf())
    order = ["Attacker", "Defender", "Ground 001", "Ruins", "3–6", "Rolled: 4, a storm", "Result"]
    assert sorted(order, key=page.index) == order


def test_each_kind_of_field_says_how_to_fill_it_in():
    found = text(battle_pdf())
    assert "Who won Attacker Defender A draw" in found
    assert "Tabled if “Who won” is Attacker or Defender Yes No" in found
    assert "Losses Points lost pts Slain tick any Warlord" in found
    assert "Afterwards Retreat to Story" in found


def test_a_notes_choices_and_blanks_are_drawn_rather_than_typed():
    drugs = Section("Edge", (Note("Drugs", "Pick one.\n( ) Rage.\n( ) Fearless.\nUnit: _____"),))
    assert "Drugs. Pick one. Rage Fearless Unit:" in text(battle_pdf(stakes=drugs))


def test_a_long_mission_and_army_list_flow_on_and_stay_text():
    mission = Section("Mission", (Note("Hold", f"{AWKWARD_NAME} advance.\n" * 90),))
    army = replace(samples.battle().armies[1], sections=(samples.section("Unit", 90),))
    pdf = battle_pdf(ground=(mission,), armies=(army, army))
    assert text(pdf).count(f"{AWKWARD_NAME} advance.") == 90
    assert text(pdf).count("Unit 089") == 2
    assert strays(pdf) == []


def test_standings_too_long_for_the_poster_go_overleaf():
    players = samples.banners(32, samples.LONG_NAME)
    drawn = MapPainter(SYSTEM, BOARD, PAPER)
    pdf = printed(poster_pages(samples.HEADING, drawn, samples.standings(players), Paper.A4))
    assert "Standings, continued" in texts(pdf)[1]
    assert all(player.name in text(pdf) for player in players)


def test_a_slip_names_its_owner_and_their_secrets():
    slip = Slip(samples.HEADING, samples.banners(1)[0], (samples.section("Agenda", 2),))
    [page] = texts(printed(slip_pages(slip, Paper.A4)))
    assert AWKWARD_NAME in page
    assert "Agenda 001" in page
