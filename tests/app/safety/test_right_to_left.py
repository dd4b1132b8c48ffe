"""Where Qt really puts the words of a sentence that has Hebrew and Arabic names in it."""

import json

import pytest

from forlorn.app import api
from forlorn.app.desktop.panels.log import LogText
from forlorn.app.printing.bulletin.text import recap_markdown
from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.kit.text import BODY, STRONG, Phrase, Text
from forlorn.app.printing.parts.masthead import stationery
from forlorn.app.printing.sharing.chronicle import chronicle_html
from forlorn.campaign.records import EVERYONE, ORGANISER, LogLine
from forlorn.rules import reports
from forlorn.rules.mechanics.display.sheets import Heading
from tests.app.printing.reading import printed
from tests.app.printing.test_pack import founded

DAN, NUR = "דן", "نور"
SENTENCE = f"{DAN} 7, {NUR} 8 at Xi"
LANDMARKS = "ד7و8X"  # in the order in which they are to be read


@pytest.mark.parametrize("kind", ["text", "phrase"])
def test_on_paper_each_figure_follows_its_name(qapp, kind):
    phrase = Phrase([(SENTENCE[:5], STRONG), (SENTENCE[5:], BODY)])
    sheet = stationery(Paper.A4, Heading("", "", "", ""), "", "", Text(""))
    [page] = printed(sheet.pages([phrase if kind == "phrase" else Text(SENTENCE)]))
    letters = page.get_textpage()
    lefts = {
        letters.get_text_range(n, 1): letters.get_charbox(n)[0]
        for n in range(letters.count_chars())
    }
    assert "".join(sorted(LANDMARKS, key=lefts.__getitem__)) == LANDMARKS


def test_in_the_log_each_figure_follows_its_name(qtbot):
    qtbot.addWidget(log := LogText())
    line = LogLine(audience=EVERYONE, turn=1, phase="", text=SENTENCE)
    log.show_chapters([("", [line])], reports.board(founded(DAN, NUR).view()).banners)
    log.show()
    block = log.document().lastBlock()
    shown = block.layout().lineAt(0)
    order = sorted(LANDMARKS, key=lambda letter: shown.cursorToX(block.text().index(letter))[0])
    assert "".join(order) == LANDMARKS


def test_an_imported_list_loses_its_overrides(tmp_path):
    (tmp_path / "army.csv").write_text("Name,Points\nGuard\u202e 25,100\n", "utf-8")
    assert [unit["name"] for unit in api.roster(tmp_path / "army.csv")["units"]] == ["Guard 25"]


def test_commands_isolate_a_name_in_words_but_not_in_json_or_a_file_name(qapp, forlorn, tmp_path):
    api.new(path := tmp_path / "c.forlorn", [DAN, NUR]).close()
    assert f"\u2068{DAN}\u2069" in forlorn("status", path).out
    assert json.loads(forlorn("status", path, "--json").out)["players"][0]["name"] == DAN
    assert f"briefing-{DAN}.pdf" in forlorn("print", path, "--out", tmp_path / "pack").out


def test_what_is_shared_is_isolated_and_what_scripts_read_is_not(qapp):
    campaign = founded(DAN, NUR)
    campaign.enter("test", ORGANISER, lambda run: run.tx.log(EVERYONE, SENTENCE, headline=True))
    apart = f"\u2068{DAN}\u2069 7, \u2068{NUR}\u2069 8"
    assert apart in recap_markdown(campaign) and apart in chronicle_html(campaign)
    assert [each["name"] for each in reports.status(campaign.view())["players"]] == [DAN, NUR]


@pytest.mark.parametrize("control", ["\N{RIGHT-TO-LEFT OVERRIDE}", r"\u202e", "\u202a"])
def test_flags_outlast_a_direction_control_in_a_maps_ids(tmp_path, control):
    hexes = ", ".join(f'{{ id = "T{control}{n}", hex = [{n % 3}, {n // 3}] }}' for n in range(9))
    body = f'[[bodies]]\nid = "a"\nname = "A"\nterritories = [{hexes}]'
    map, path = tmp_path / "m.toml", tmp_path / "c.forlorn"
    map.write_text(f'version = 1\nname = "M"\n{body}', encoding="utf-8")
    api.demo(path, rules="flags", map=map, players=2, turns=1, seed=1).close()
    with api.open(path) as campaign:
        status = campaign.status()
    assert {each["id"] for each in status["territories"]} == {f"T{n}" for n in range(9)}
    assert sum(each["flags"] for each in status["players"]) >= 8
