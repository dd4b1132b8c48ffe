"""The rule books quote the usual house rules. This rewords them for a campaign's own."""

import re
import tomllib
from typing import Final

from forlorn import resources
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.view import View
from forlorn.rules.house.change import setting_words
from forlorn.rules.house.choices import in_force, usual
from forlorn.rules.house.settings import settings

BLANK: Final = re.compile(r"\{([\w.]+)(:dice)?\}")


def quotations() -> dict[str, dict[str, str]]:
    """By book: its words, each with its template."""
    return tomllib.loads((resources.FOLDER / "templates" / "figures.toml").read_text("utf-8"))


def book_of(rules: RuleSet, topic: str) -> str:
    """The one that quotes this house rule's data file. Two books can use the same heading."""
    file = next(each.path[0] for each in settings(rules).values() if each.topic == topic)
    books = quotations().items()
    return next((book for book, own in books if any(f"{{{file}." in x for x in own.values())), "")


def rewordings(view: View, book: str) -> dict[str, str]:
    """The book's words that are untrue of this campaign, each with what to print instead."""
    ours = in_force(view)
    changed = ours.changes_from(usual(view.rules)).house

    def fill(blank: re.Match[str]) -> str:
        value = ours.house[blank[1]]
        return value["dice"] if blank[2] else setting_words(settings(view.rules)[blank[1]], value)

    return {
        words: BLANK.sub(fill, template)
        for words, template in quotations().get(book, {}).items()
        if any(key in changed for key, _ in BLANK.findall(template))
    }
