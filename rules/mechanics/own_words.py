"""A club's own words, in what every rule set says."""

import re
from collections.abc import Mapping
from typing import Final

from forlorn.campaign.records import DEFINITION, RuleData
from forlorn.campaign.view import View, common_for
from forlorn.rules.mechanics.words import capitalised

_USUAL: Final = re.compile(
    r"\b(a )?(turns?|territory|territories|army|armies|pts)\b", re.IGNORECASE
)


@common_for(RuleData)
def worded(view: View, text: str) -> str:
    """For Forlorn's own text only: a name that holds one of these words must stay as it is."""
    definition = view.find(RuleData, DEFINITION)
    return in_words(definition.body.get("words", {}) if definition else {}, text)


def in_words(words: Mapping[str, str], text: str) -> str:
    """As `worded`, where there is no campaign. `words` are those of a definition."""

    def own(found: re.Match[str]) -> str:
        article, usual = found[1] or "", found[2]
        word = words.get(usual.lower().replace("pts", "points"), usual)
        if article and word[0].lower() in "aeiou":
            article = f"{article[0]}n "
        return article + (word if usual.islower() else capitalised(word))

    return _USUAL.sub(own, text)
