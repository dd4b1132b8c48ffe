"""An army on a phone."""

from contextlib import closing

from tests.app.web.club import Club
from tests.rules.mechanics.fighting.test_casualties import fight, invasion


def test_a_player_names_a_unit_and_a_force_and_rivals_learn_only_the_force(tmp_path):
    table = fight(invasion(), alpha={"lost": 4, "kills": 1})
    table.end_turn()
    with closing(Club(table.campaign, tmp_path, shared=True)) as club:
        ann, cat = club.phone("p1"), club.phone("p3")
        page = ann.open("army")
        assert "1 kill, lost 4 models" in page.text
        alpha = [link for link in page.links if "/rename/" in link][1]
        assert "Omega" in ann.open(alpha).send("confirm", {"f.name": "Omega"}).text
        assert "Ravens" in ann.open("army/name").send("confirm", {"f.name_1": "Ravens"}).text
        seen = cat.open("army/of/p1").text
        assert "Ravens" in seen and "Beat Bob" in seen and "Omega" not in seen
        assert cat.open(alpha.replace(ann.link, cat.link)).status == 404
