"""A league on a phone."""

from forlorn.rules.mechanics.battles.entry import EnterResult
from tests.app.web.club import NAMES, played


def test_it_has_the_table_with_its_key_and_the_results_and_no_map(host):
    def in_turn_2(view, asked):
        return view.turn == 2 and isinstance(asked.step, EnterResult)

    options = {"progression": "off", "win_points": 3, "tie_break_1": "margin"}
    page = host(played("missions", NAMES, in_turn_2, **options)).phone("p1").open("table")
    html = page.response.text
    assert all(words in html for words in ("CVP: win 3", "<th>Diff</th>", "<h2>Results</h2>"))
    assert '/map"' not in html
