import json
import re
import shlex
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QImage

from forlorn.app.api import output
from forlorn.app.cli import commands
from forlorn.app.desktop import launch
from forlorn.app.printing import offscreen
from tests import ROOT
from tests.app.cli.listing import subcommands

FLAGS = {
    "new": "file --players --rules --map --option --name",
    "demo": "file --rules --players --turns --seed --map --until",
    "status": "file --as --umpire --turn --json",
    "log": "file --as --umpire --json",
    "prompts": "file --as --umpire --json",
    "answer": "file prompt answer --dice",
    "undo": "file",
    "print": "file --out --paper",
    "export": "file out --as --width",
    "check": "file",
}
STATUS_KEYS = {
    "players": "name totals secrets",
    "territories": "id body neighbours owner features",
    "detachments": "id owner kind territory points",
    "battles": "id turn kind territory attacker defender winner",
    "ledger": "turn player currency amount source reason",
}


def test_the_commands_and_flags_that_scripts_rely_on_are_all_there_and_documented():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    known = subcommands(commands.forlorn)
    for name, flags in FLAGS.items():
        offered = {opt for each in known[name].params for opt in each.opts}
        assert offered >= set(flags.split())
        [synopsis] = re.findall(rf"^forlorn {name} FILE.*", manual, re.MULTILINE)
        assert all(flag in synopsis for flag in offered if flag.startswith("--"))


def test_the_json_keeps_its_keys(forlorn):
    status = forlorn("status c.forlorn --json").json()
    assert [status[key] for key in ("rules", "turn", "phase", "finished")] == [
        *("forlorn", 2, "battles", False)
    ]
    for part, keys in STATUS_KEYS.items():
        assert set(status[part][0]) >= set(keys.split())
    prompt = forlorn("prompts c.forlorn --json").json()[0]
    assert set(prompt) >= {
        "id",
        "actor",
        "kind",
        "title",
        "example",
        "optional",
        "private",
        "legal",
    }
    assert prompt["actor"] == "organiser"
    line = forlorn("log c.forlorn --json").json()[0]
    assert set(line) >= {"turn", "phase", "text", "player", "territory", "dice", "private"}


def test_new_says_first_which_features_a_rule_set_leaves_off(forlorn):
    made = forlorn("new n.forlorn --players Ann,Bo --rules detachments --map forlorn")
    assert made.out.startswith("Detachments has no rules for the features on F2")
    assert forlorn("new m.forlorn --players Ann,Bo --rules detachments").out.startswith("Created")


def test_new_takes_names_and_options_as_typed(forlorn):
    names = ["T'au & <b>Sons</b>", "Юля", "../x"]
    made = forlorn("new n.forlorn --option turns=9 --name R&D --players", " , ".join(names))
    assert (made.status, made.err) == (0, "")
    status = forlorn("status n.forlorn --as юЛЯ --json").json()
    assert [player["name"] for player in status["players"]] == names
    assert (status["name"], status["turns"], status["turn"]) == ("R&D", 9, 0)


@pytest.mark.parametrize("dice", ["app", "typed"])
def test_a_campaign_can_be_finished_by_pasting_the_examples(forlorn, dice):
    said = forlorn(f"new n.forlorn --players Ann,Bo --option turns=1 --option dice={dice}")
    for _ in range(300):
        asked = re.search(r"^Prompt (\S+) for .*?^  Example: (.*?)$", said.out, re.M | re.S)
        if not asked:
            break
        said = forlorn(f"answer n.forlorn {asked[1]} {asked[2]}")
        assert (said.status, said.err) == (0, "")
    assert "the campaign is over" in said.out
    assert "over, and won by" in forlorn("status n.forlorn").out
    assert forlorn("check n.forlorn").out == "n.forlorn is whole.\n"


def test_an_answer_tells_what_happened_and_what_comes_next(forlorn):
    forlorn("new n.forlorn --players Ann,Bo --option dice=typed")
    [roll] = forlorn("prompts n.forlorn --json").json()
    said = forlorn(f"answer n.forlorn {roll['id']} null --dice '2, 5'").out
    assert "[dice: 2, 5]" in said and "for Bo: " in said and "One of: F1, F2" in said


def test_undo_reopens_the_question_under_a_new_id(forlorn):
    before = forlorn("prompts c.forlorn --json").json()[0]
    answer = shlex.quote(json.dumps(before["example"]))
    assert forlorn(f"answer c.forlorn {before['id']} {answer}").status == 0
    assert forlorn("undo c.forlorn").status == 0
    after = forlorn("prompts c.forlorn --json").json()[0]
    assert after["title"] == before["title"]
    assert "not open" in forlorn(f"answer c.forlorn {before['id']} {answer}").err


def test_the_same_seed_gives_the_same_demo(forlorn):
    for name, seed in (("a", 4), ("b", 4), ("d", 5)):
        forlorn(f"demo {name}.forlorn --players 2 --turns 1 --seed {seed}")
    a, b, other = (forlorn(f"log {name}.forlorn --umpire --json").json() for name in "abd")
    assert a == b != other


def test_output_is_public_unless_a_seat_is_named(forlorn):
    def points_known(seat):
        forces = forlorn(f"status c.forlorn --json {seat}").json()["detachments"]
        return sum(force["points"] is not None for force in forces)

    assert points_known("") < points_known("--as 'iron wardens'") < points_known("--umpire")
    assert "(private)" not in forlorn("log c.forlorn").out
    assert "(private)" in forlorn("log c.forlorn --umpire").out


def test_what_is_legal_in_a_private_prompt_needs_its_seat(forlorn):
    forlorn("demo m.forlorn --players 2 --turns 0 --seed 1 --until movement")
    outline = forlorn("prompts m.forlorn --json").json()[0]
    assert (outline["private"], outline["legal"]) == (True, None)
    assert "Paths from" in forlorn("prompts m.forlorn --as", outline["actor"]).out


def test_status_of_a_past_turn(forlorn):
    past = forlorn("status c.forlorn --turn 0 --json").json()
    assert (past["turn"], past["battles"]) == (0, [])
    assert any(territory["owner"] for territory in past["territories"])


def test_reading_commands_change_no_file(forlorn, files):
    before = files()
    for command in ("status", "log", "prompts"):
        for flags in ("", "--json", "--umpire", "--as 'Iron Wardens'"):
            said = forlorn(f"{command} c.forlorn {flags}")
            assert (said.status, said.err, bool(said.out)) == (0, "", True)
    assert forlorn("check c.forlorn").status == 0
    assert files() == before


def test_print_lists_what_it_wrote_and_leaves_the_campaign_alone(forlorn, mid_play):
    written = {Path(line) for line in forlorn("print c.forlorn --out a/pack").out.splitlines()}
    assert written == set(Path("a/pack").iterdir())
    assert {"briefing-Iron-Wardens.pdf", "map.pdf", "recap.md"} <= {each.name for each in written}
    assert Path("c.forlorn").read_bytes() == mid_play.read_bytes()


def test_print_can_leave_out_what_is_private(forlorn):
    assert forlorn("print c.forlorn --out wall --public").status == 0
    public = {"bulletin.png", "map.pdf", "map.png", "recap.md"}
    assert {each.name for each in Path("wall").iterdir()} == public
    assert forlorn("export c.forlorn news.png --bulletin").status == 0
    assert Path("news.png").read_bytes() == Path("wall/bulletin.png").read_bytes()


@pytest.mark.parametrize(
    ("system", "platform"), [("win32", "windows"), ("darwin", "offscreen"), ("linux", "offscreen")]
)
def test_pages_are_made_on_a_platform_that_has_the_systems_fonts(monkeypatch, system, platform):
    application = Mock(**{"instance.return_value": None})
    monkeypatch.setattr(offscreen, "QGuiApplication", application)
    monkeypatch.setattr(offscreen, "sys", Mock(platform=system))
    output.start_qt.__wrapped__()
    assert application.call_args.args[0][1:3] == ["-platform", platform]


@pytest.mark.parametrize(
    ("name", "start"),
    [("m.PNG", b"\x89PNG"), ("m.svg", b"<?xml"), ("m.pdf", b"%PDF"), ("r.md", b"#")],
)
def test_export_goes_by_the_extension(forlorn, name, start):
    assert forlorn(f"export c.forlorn {name} --as 'Iron Wardens' --width 400").status == 0
    assert Path(name).read_bytes().startswith(start)


def test_a_picture_is_as_wide_as_asked(forlorn):
    forlorn("export c.forlorn m.png --width 321")
    assert QImage("m.png").width() == 321


@pytest.mark.parametrize("line", ["", "c.forlorn", "c.old"])
def test_with_no_command_the_window_opens(forlorn, monkeypatch, line):
    opened = []
    monkeypatch.setattr(launch, "open_window", lambda path: opened.append(path) or 0)
    assert (forlorn(line).status, opened) == (0, [Path(line) if line else None])


def test_version_and_help(forlorn):
    assert re.fullmatch(r"Forlorn \d[\w.]+\n", forlorn("--version").out)
    assert all(name in forlorn("-h").out for name in FLAGS)


def test_a_map_with_secrets_on_it_says_whose_they_are(forlorn):
    for flags, private in (("--as 'Iron Wardens'", True), ("", False)):
        forlorn(f"export c.forlorn m.svg {flags}")
        assert (b"Private to Iron Wardens" in Path("m.svg").read_bytes()) == private
