"""`forlorn design`."""

import json

from forlorn.app.cli import main


def test_a_listed_template_is_copied_checked_and_never_written_over(tmp_path, capsys):
    assert main(["design", "list", "--json"]) == 0
    first, *others = json.loads(capsys.readouterr().out)
    assert set(first) == {"id", "title", "summary"} and first["id"] == "land-grab" and others
    file = str(tmp_path / "ours.toml")
    assert main(["design", "new", file, "--from", "kingdom"]) != 0
    assert "Did you mean “kingdoms”?" in capsys.readouterr().err
    assert main(["design", "new", file, "--from", "kingdoms"]) == 0
    assert main(["design", "new", file, "--from", "land-grab"]) != 0
    capsys.readouterr()
    assert main(["design", "check", file, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"problems": []}


def test_a_mistake_fails_the_check_and_starts_no_campaign(tmp_path, capsys):
    file, save = tmp_path / "ours.toml", tmp_path / "c.forlorn"
    main(["design", "new", str(file)])
    file.write_text(file.read_text("utf-8").replace('"army_size"', '"armysize"'), "utf-16")
    capsys.readouterr()
    assert main(["design", "check", str(file), "--json"]) == 1
    [problem] = json.loads(capsys.readouterr().out)["problems"]
    assert problem["place"] == "modifiers[1].to (in “Underdog”)"
    assert problem["fix"] == "Did you mean “army_size”?"
    assert main(["new", str(save), "--rules", str(file), "--players", "A,B"]) != 0
    assert problem["fix"] in capsys.readouterr().err and not save.exists()
