import json
from pathlib import Path

from tests.app.printing.reading import opened, text


def test_the_printed_books_quote_the_campaigns_own_figures(forlorn):
    mines = {
        "dice": "D6",
        "rows": [{"up_to": 6, "text": "Mines | *always* <b>", "effect": "mines"}],
    }
    honours = {"dice": "D6", "rows": [{"up_to": 6, "text": "Grim"}]}
    house = {
        "armies.experience.per_honour": 8,
        "armies.extra.cost_factor": 3,
        "armies.infantry_honours": honours,
        "detachments.hazards": mines,
    }
    assert forlorn("act c.forlorn house.change", json.dumps({"house": house})).status == 0
    forlorn("rules c.forlorn --out ours.pdf")
    printed = text(opened(Path("ours.pdf")))
    for words in (
        "Every 8 XP earn",
        "× 3",
        "1–6 Mines | *always* <b> (counts as: mines)",
        "Steady crew",
    ):
        assert words in printed
    for words in ("Every 5 XP earn", "Broken ground: entering", "Pathfinders"):
        assert words not in printed


def test_the_house_rules_of_flags_are_its_own_until_a_borrowed_one_is_changed(forlorn):
    forlorn("new f.forlorn --players A,B --rules flags --option army_points=1375")
    assert "Battle sizes" not in forlorn("rules f.forlorn").out
    change = {"house": {"treachery.sizes.points_per_power": 25}}
    forlorn("act f.forlorn house.change", json.dumps(change))
    shown = forlorn("rules f.forlorn").out
    assert "Treachery and Honour: Battle sizes" in shown and "Underdog" not in shown
    forlorn("rules f.forlorn --out ours.pdf")
    printed = text(opened(Path("ours.pdf")))
    assert "whole armies of 1,375 points" in printed and "1,850" not in printed
