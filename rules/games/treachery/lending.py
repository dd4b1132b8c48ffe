"""The battle without its league, for other rule sets."""

from dataclasses import replace

from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.games.treachery import BATTLE, mega

BOOK = "treachery"


def lent_to(rules: RuleSet) -> RuleSet:
    """Those rules, with Treachery and Honour as a way to fight their mega battles."""
    return replace(
        rules,
        books=(*rules.books, BOOK),
        borrowed=(*rules.borrowed, BOOK),
        modules=(*rules.modules, *BATTLE, mega.module),
    )
