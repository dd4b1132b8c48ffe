"""What format 2 added, in files that stand for a club's own. Never edit or replace them."""

import json
import lzma

from forlorn.app import api
from forlorn.app.cli import main
from forlorn.map.files import read_map
from tests.saves.make import FOLDER


def test_a_half_finished_sitting_keeps_its_orders_and_carries_them_out(tmp_path):
    path = tmp_path / "c.forlorn"
    path.write_bytes(lzma.decompress((FOLDER / "sitting-in-format-2.xz").read_bytes()))
    with api.open(path) as campaign:
        wardens = campaign.orders("Iron Wardens")
        given = {"challenge: F1, else F2", "expand: F33, else F31", "standing defend: recon"}
        assert wardens["sealed"] and given <= set(wardens["text"].splitlines())
        assert "recon: hold" in campaign.orders("Ashen Covenant")["text"]
        for player in wardens["waiting"]:
            campaign.orders(player, seal=True)
        battles = [each for each in campaign.status()["battles"] if each["turn"] == 2]
        assert ("Iron Wardens", "F1") in [(b["attacker"], b["territory"]) for b in battles]
        assert campaign.check() == []


def test_a_map_keeps_its_theme_names_and_terrain():
    map = read_map(FOLDER / "map-2.toml")
    assert (map.theme, map.called("V2"), map.neighbours("V2")) == ("space", "Lower Ford", ("V1",))
    assert map.territories["V2"].terrain == "swamp"


def test_a_rules_file_keeps_its_options_and_a_clubs_own_rules(tmp_path, capsys):
    api.new(path := tmp_path / "c.forlorn", ["A", "B"], rules=FOLDER / "rules-2.toml").close()
    assert main(["rules", str(path), "--json"]) == 0
    rules = json.loads(capsys.readouterr().out)
    options = [rules["options"][name] for name in ("orders", "games_each", "win_vp")]
    assert options == ["in_turn", "1", 5]
    assert rules["house"]["fixtures.friendlies.points"] == 750
    assert rules["house"]["features.own"]["shrine"]["territories"] == ["F3", "F14"]
    assert [each["name"] for each in rules["house"]["own"]["rules"]] == ["Pilgrims"]
