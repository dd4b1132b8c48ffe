import json
from pathlib import Path

import pytest

from forlorn.app.house.books import passages
from forlorn.rules.catalogue import RULE_SETS
from forlorn.rules.house.figures import BLANK, quotations
from forlorn.rules.house.settings import settings
from tests.app.printing.reading import opened, text


def test_the_printed_books_quote_the_campaigns_own_figures(forlorn):
    mines = {"dice": "D6", "rows": [{"up_to": 6, "text": "Mines | always", "effect": "mines"}]}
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
    for words in ("Every 8 XP earn", "× 3", "1–6 Mines | always", "Steady crew"):
        assert words in printed
    for words in ("Every 5 XP earn", "1 broken ground", "Pathfinders"):
        assert words not in printed


@pytest.mark.parametrize("book", quotations())
def test_each_quotation_stands_once_in_its_book_and_names_real_settings(qapp, book):
    own = quotations()[book]
    read = repr(passages(book, {words: f"[{n}]{words}" for n, words in enumerate(own)}))
    assert [words for n, words in enumerate(own) if read.count(f"[{n}]") != 1] == []
    quoted = {key for each in own.values() for key, _ in BLANK.findall(each)}
    assert quoted <= set(settings(RULE_SETS[book]))
