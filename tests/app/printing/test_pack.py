import re
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from forlorn.app.printing.bulletin.text import recap_markdown
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.pack import Pack, print_runs, write_map_pdf, write_pack
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.founding import Founding
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Entrant
from forlorn.campaign.records import ORGANISER, UMPIRE, LogLine
from forlorn.resources.disk import WriteError
from forlorn.rules import reports
from forlorn.rules.catalogue import DEFAULT_RULES, on_offer, rule_set
from forlorn.rules.mechanics.armies.forces import Strength, detachments_of
from forlorn.rules.mechanics.display.sheets import Slip
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.app.painting.boards import AWKWARD_NAME, SYSTEM
from tests.app.printing.reading import (
    is_coloured,
    opened,
    printed,
    smallest_type,
    strays,
    text,
    texts,
)

RULES = rule_set(DEFAULT_RULES)
PUBLIC_FILES = ["map.pdf", "map.png", "bulletin.png", "recap.md"]


def founded(*names, name="The Forlorn Reach"):
    entrants = [Entrant(each) for each in names]
    return Campaign.found(Founding(name=name, rules=RULES, map=SYSTEM, entrants=entrants))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def battle_files(campaign):
    return [f"battle-{sheet.number}.pdf" for sheet in reports.battle_sheets(campaign.view(UMPIRE))]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_pack_has_every_document_on_the_chosen_paper(at_war, tmp_path, paper, size):
    written = write_pack(at_war, tmp_path, paper)
    stems = [player.name.replace(" ", "-") for player in at_war.view().players]
    own = [f"{kind}-{stem}.pdf" for stem in stems for kind in ("briefing", "secrets")]
    assert [path.name for path in written] == [*own, *battle_files(at_war), *PUBLIC_FILES]
    assert sorted(written) == sorted(tmp_path.iterdir())
    assert QImage(tmp_path / "map.png").width() == 1600
    for path in tmp_path.glob("*.pdf"):
        pdf = opened(path)
        assert len(pdf) == 1
        assert smallest_type(pdf) >= 7
        assert pdf[0].get_size() == (size[::-1] if path.name == "map.pdf" else size)
        assert "Turn 4 of 6" in texts(pdf)[0]
        assert strays(pdf) == []
        marked = {"PRIVATE" in page and "Private to" in page for page in texts(pdf)}
        assert marked == {path.name != "map.pdf"}


def test_a_public_pack_has_no_private_page_and_goes_beside_none(at_war, tmp_path):
    write_pack(at_war, tmp_path / "shared", public=True)
    assert names_in(tmp_path / "shared") == sorted(PUBLIC_FILES)
    write_pack(founded("Ann", "Bob"), private := tmp_path / "war-turn-1" / "private")
    before = sorted(tmp_path.rglob("*"))
    for folder in (private, private.parent, tmp_path):
        with pytest.raises(CampaignError, match=r"holds private pages.*briefing-Ann"):
            write_pack(at_war, folder, public=True)
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("change", [{"name": "Di"}, {"gone": "neutral"}], ids=str)
@pytest.mark.parametrize("name", ["Ann", "דן of <R&D>"])
def test_a_renamed_or_departed_players_pages_go(tmp_path, name, change):
    campaign = founded(name, "Bob")
    old, *others = write_pack(campaign, tmp_path)
    kept = shutil.copy(old, old.with_stem(f"{old.stem}-kept"))
    player = replace(campaign.view().players[0], **change)
    campaign.enter("test", ORGANISER, lambda runner: runner.tx.put(player))
    write_pack(campaign, tmp_path)
    new = [tmp_path / "briefing-Di.pdf"] if "name" in change else []
    assert sorted(tmp_path.iterdir()) == sorted([*others, kept, *new])


def test_a_pack_replaces_no_file_of_another_kind(tmp_path):
    (tmp_path / "recap.md").write_text("My own notes")
    with pytest.raises(WriteError, match="holds something else"):
        write_pack(founded("Ann", "Bob"), tmp_path)
    assert names_in(tmp_path) == ["recap.md"]


def test_eight_players_in_the_last_turn_get_one_sheet_each():
    campaign = demo_campaign(RULES, players=8, turns=5, seed=2, until="battles")
    own = [each for each in Pack(campaign).documents if len(each.audience) == 1 and each.pages]
    assert [len(run) for paper in Paper for run in print_runs(own[:16], paper)] == [2] * 16


@pytest.mark.parametrize("rules", [each for each in on_offer() if each != DEFAULT_RULES])
def test_every_rule_set_gives_a_player_one_legible_sheet(rules):
    campaign = demo_campaign(rule_set(rules), players=4, turns=1, seed=1, until="battles")
    documents = Pack(campaign, colour=True).documents
    [pages] = print_runs((each for each in documents if each.audience == ("p1",)), Paper.LETTER)
    pdf = printed(pages, Paper.LETTER)
    assert len(pdf) <= 2 and smallest_type(pdf) >= 7 and strays(pdf) == [] and is_coloured(pdf)


def test_a_sheet_leaves_out_the_news_and_purchases_that_the_last_one_had(at_war):
    def news(**how):
        seats = (at_war.view(player.id) for player in at_war.view().players)
        return {note for view in seats for note in reports.briefing(view, **how).sections[0].notes}

    early = {x.text for x in at_war.view(UMPIRE).filed(LogLine, since=3) if x.phase == "movement"}
    dropped = news() - news(fresh=True)
    assert {note.label for note in dropped} == {"Turn 3"}
    assert {note.title for note in dropped} & early
    assert not any(" beat " in note.title for note in dropped)
    whole, fresh = (repr(reports.slip(at_war.view("p1"), fresh=each)) for each in (False, True))
    assert "'Turn 2'" in whole and "'Turn 2'" not in fresh


def test_the_wall_map_takes_as_many_sheets_as_are_asked_for(at_war):
    def poster(sheets):
        found = (d for d in Pack(at_war, sheets=sheets).documents if d.file_name == "poster.pdf")
        return [page for document in found for page in document.pages(Paper.A4)]

    assert [len(poster(sheets)) for sheets in (0, 1, 4, 9)] == [0, 0, 4, 9]
    for sheets in (-1, 17):
        with pytest.raises(CampaignError, match="from 1 to 16 sheets"):
            poster(sheets)


def test_everything_that_result_entry_asks_is_on_the_battle_sheet(at_war):
    documents = {each.file_name: each for each in Pack(at_war).documents}
    sheets = reports.battle_sheets(at_war.view(UMPIRE))
    assert sheets
    for sheet in sheets:
        page = text(opened(documents[f"battle-{sheet.number}.pdf"].content(Paper.A4)))
        form = page[page.index("Fill this in") :]
        for field in sheet.result:
            choices = [choice.label for choice in getattr(field, "choices", ())]
            assert all(words in form for words in (field.label, field.group, *choices))


def test_a_players_strength_is_on_no_page_but_their_own():
    campaign = demo_campaign(RULES, players=3, turns=1, seed=1)
    umpire = campaign.view(UMPIRE)
    marked = replace(umpire.get(Strength, detachments_of(umpire, "p2")[0].id), points=613)
    campaign.enter("test", ORGANISER, lambda runner: runner.tx.put(marked))
    printable = [each for each in Pack(campaign).documents if each.pages]
    telling = [each for each in printable if "613" in text(printed(each.pages(Paper.A4)))]
    assert [each.audience for each in telling] == [("p2",)]
    assert "613" not in recap_markdown(campaign)


def test_only_a_player_with_secrets_gets_a_slip(tmp_path, monkeypatch):
    def slip(view, fresh):
        secrets = (Section("Agendas", (Note("Burn the hive"),)),)
        banner = reports.board(view).banners[view.seat]
        return Slip(reports.heading(view), banner, secrets) if view.seat == "p1" else None

    campaign = founded("Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(reports, "slip", slip)
        write_pack(campaign, tmp_path)
    telling = [path.name for path in tmp_path.glob("*.pdf") if "Burn" in text(opened(path))]
    assert telling == ["secrets-Ann.pdf"]
    write_pack(campaign, tmp_path)
    assert not (tmp_path / "secrets-Ann.pdf").exists()


def test_awkward_names_get_a_file_each_and_stay_text(tmp_path):
    names = ["../x", "CON", "=1+1", "Стражи", "R&D", "r/d", AWKWARD_NAME, "W" * 60]
    written = write_pack(founded(*names), tmp_path / "pack")
    assert names_in(tmp_path) == ["pack"]
    assert len({path.name.casefold() for path in written}) == len(names) + len(PUBLIC_FILES)
    for name, path in zip(names, written, strict=False):
        assert name.replace(" ", "") in texts(opened(path))[0].replace(" ", "")
        assert strays(opened(path)) == []


def test_old_battle_sheets_go_and_nothing_else_does(at_war, tmp_path):
    write_pack(at_war, tmp_path)
    old = [*battle_files(at_war), *(path.name for path in tmp_path.glob("secrets-*"))]
    (tmp_path / "battle-1 kept.pdf").write_bytes((tmp_path / old[0]).read_bytes())
    (tmp_path / "battle-99.pdf").write_bytes(b"%PDF the organiser's own")
    before = names_in(tmp_path)

    players = [player.name for player in at_war.view().players]
    write_pack(founded(*players, name="Another war"), tmp_path)
    assert names_in(tmp_path) == before
    write_pack(founded(*players), tmp_path)
    assert names_in(tmp_path) == [name for name in before if name not in old]


def test_saving_one_sheet_again_keeps_this_turns_others(at_war, tmp_path):
    written = write_pack(at_war, tmp_path)
    Pack(at_war).save(tmp_path, {"recap.md": recap_markdown(at_war).encode()})
    assert sorted(tmp_path.iterdir()) == sorted(written)


def test_a_campaign_file_is_never_overwritten(tmp_path):
    with founded("Ann", "Bob") as campaign:
        campaign.save_as(tmp_path / "map.pdf")
        before = names_in(tmp_path), campaign.path.read_bytes()
        with pytest.raises(WriteError, match="is a campaign"):
            write_pack(campaign, tmp_path)
        with pytest.raises(WriteError, match="is a campaign"):
            write_map_pdf(campaign.view(), campaign.path)
        assert (names_in(tmp_path), campaign.path.read_bytes()) == before


def test_writing_a_pack_logs_nothing(at_war, tmp_path):
    before = at_war.head
    write_pack(at_war, tmp_path)
    assert at_war.head == before


def test_a_players_map_marks_what_is_theirs(at_war, tmp_path):
    write_map_pdf(at_war.view("p1"), tmp_path / "mine.pdf")
    assert "Iron Wardens (you)" in text(opened(tmp_path / "mine.pdf"))


def test_an_unknown_paper_or_folder_is_refused(at_war, tmp_path):
    with pytest.raises(CampaignError, match="Choose a4 or letter"):
        write_pack(at_war, tmp_path / "pack", "a3")
    with pytest.raises(CampaignError, match="There is no folder"):
        write_map_pdf(at_war.view(), tmp_path / "missing" / "map.pdf")
    assert names_in(tmp_path) == []


def test_a_briefing_without_a_map_names_every_place_and_breaks_no_players_name():
    campaign = demo_campaign(rule_set("turf-war"), players=6, turns=1, seed=3, until="battles")
    view, briefing = campaign.view(), Pack(campaign).documents[0]
    found = text(opened(briefing.content(Paper.A4)))
    assert [id for id in view.map.territories if view.map.called(id) not in found] == []
    standings = found[found.index("Standings") :]
    assert [player.name for player in view.players if player.name not in standings] == []


def test_the_order_form_prices_what_can_be_bought():
    campaign = demo_campaign(RULES, players=2, turns=1, seed=1, until="battles")
    form = reports.briefing(campaign.view(campaign.view().players[0].id)).orders
    [supply] = (x for lines in form.turns.values() for x in lines if x.label == "supply:")
    assert re.search(r"forced march \(\d+ RP\)", supply.hint)


def test_a_leagues_army_sheets_go_behind_the_briefings_and_say_if_they_have_changed():
    def armies(turns):
        rules = rule_set("missions")  # of three players, one sits out each turn
        campaign = demo_campaign(rules, players=3, turns=turns, seed=1, until="battles")
        documents = Pack(campaign).documents[:6]
        assert [len(run) for run in print_runs(documents, Paper.A4)] == [2, 2, 2]
        return sorted(each.unchanged for each in documents[1::2])

    assert armies(0) == [False, False, False]
    assert armies(2) == [False, False, True]
