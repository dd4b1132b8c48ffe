import json
import logging
import shutil
from pathlib import Path


def test_a_backup_that_fails_is_reported_though_the_answer_is_saved(forlorn, monkeypatch):
    monkeypatch.setattr(logging.getLogger("forlorn"), "propagate", False)  # as outside pytest
    shutil.rmtree("c.forlorn.backups", ignore_errors=True)
    Path("c.forlorn.backups").write_text("In the way")
    turn = forlorn("status c.forlorn --json").json()["turn"]
    while forlorn("status c.forlorn --json").json()["turn"] == turn:
        asked = forlorn("prompts c.forlorn --umpire --json").json()[0]
        last = forlorn(f"answer c.forlorn {asked['id']}", json.dumps(asked["example"]))
    assert last.status == 0 and "The answer is saved. No backup could be made" in last.err


def test_an_option_of_the_set_up_is_refused_later_and_left_alone_in_a_file(forlorn):
    assert "settled when" in forlorn("rules c.forlorn --option planetstrike=yes").err
    forlorn("new n.forlorn --players A,B --option turns=8 --option planetstrike=yes")
    forlorn("rules n.forlorn --out ours.toml")
    options = forlorn("rules c.forlorn --load ours.toml --json").json()["options"]
    assert (options["turns"], options["planetstrike"]) == (8, "no")
