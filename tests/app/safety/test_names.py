"""What a user types stays as it was typed, wherever it is shown."""

import csv
import re

from forlorn.app.painting.map_parts.chart import Chart
from forlorn.app.printing.pack import Pack
from forlorn.campaign.ruleset import shipped_data
from forlorn.rules.catalogue import RULE_SETS
from tests.app.driver import Driver
from tests.app.printing import reading
from tests.app.safety import awkward, sweep
from tests.app.safety.awkward import MARKUP, NAMES
from tests.rules.random_play.player import every_rule_set

_WHOLE = "".join(MARKUP.split()).casefold()


def spoilt(words):
    """Each place where the name begins, and then is neither whole nor cut short with dots."""
    words = "".join(words.split()).casefold()
    starts = (words[found.start() :][: len(_WHOLE)] for found in re.finditer("t'au|t&#", words))
    return [each for each in starts if not _WHOLE.startswith(each.partition("…")[0])]


def test_the_search_knows_a_spoilt_name():
    assert not spoilt(f"{MARKUP} and T'au & <b>So…")
    assert all(map(spoilt, ["T'au & Sons won", "T'au <b>Sons</b>", "T&#39;au &amp; &lt;b&gt;"]))


def reworded(data):
    """As in a stranger's save, whose rule data could say anything."""
    if isinstance(data, dict):
        return {key: reworded(value) for key, value in data.items()}
    if isinstance(data, list):
        return [reworded(value) for value in data]
    is_a_sentence = isinstance(data, str) and data.endswith(".")
    return f"{MARKUP} {{{{ 7 * 191 }}}} {{0.real}} {data}" if is_a_sentence else data


@every_rule_set
def test_names_stay_text_and_make_safe_file_names(qtbot, tmp_path, rules):
    campaign = awkward.found(rules, {id: reworded(shipped_data(id)) for id in rules.data})
    driver, found = Driver(qtbot, campaign), {}
    for asked in awkward.play(campaign):
        if (place := type(asked.step or asked.prompt).__name__) not in found:
            driver.session.move_on()
            if driver.session.curtain:
                driver.session.take_seat(asked.seat)
            driver.screen.show_session()
            found[place] = sweep.read(driver.screen)
    campaign.save_as(path := tmp_path / "c.forlorn")
    driver.session.call("p1")
    driver.screen.show_session()
    found["curtain"] = sweep.read(driver.screen.curtain)
    driver.session.take_seat("p1")
    driver.screen.show_session()
    found |= sweep.in_the_window(driver) | sweep.from_commands(path, MARKUP)
    exports = sweep.exported(path, MARKUP, bool(rules.map))
    found |= {kind: sweep.without_markup(exports.get(kind, "")) for kind in (".html", ".svg")}
    found[".md"] = re.sub(r"\\(.)", r"\1", exports[".md"])
    assert "<b>Sons" not in exports[".html"] + exports[".md"] + exports.get(".svg", "")
    assert not any(
        cell.startswith("=") for row in csv.reader(exports[".csv"].splitlines()) for cell in row
    )

    files = [document.file_name.casefold() for document in Pack(campaign).documents]
    assert len(set(files)) == len(files) > len(NAMES)
    assert all(re.fullmatch(r"[\w-]+\.(pdf|png|md)", name) for name in files)
    pages = sweep.on_paper(campaign, "p1")
    for name, pdf in pages.items():
        found[name] = reading.text(pdf)
        assert rules.map or reading.strays(pdf) == [], name  # a map’s frame clips its labels

    assert MARKUP in found["table"] and MARKUP in found["briefing-Tau-b-Sons-b.pdf"]
    assert {place: spoilt(words) for place, words in found.items() if spoilt(words)} == {}
    assert not any("1337" in words for place, words in found.items() if place != ".svg")


def test_a_worlds_long_name_stays_under_it(qapp):
    worlds = Chart(awkward.awkward_map(RULE_SETS["forlorn"])).worlds
    cut = [world for world in worlds if len(world.body.name) == 60]
    assert cut and all(world.name.endswith("…") for world in cut)
    assert all(world.title.width() < 1.1 * world.extent.width() for world in cut)
