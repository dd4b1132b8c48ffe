"""The features of the Forlorn system, and what holding them gives."""

from forlorn.rules.features import (
    benefits,
    book,
    income,
    nominations,
    outlaws,
    rolls,
    ruins,
    worlds,
)

MODULES = (
    book.module,
    benefits.module,
    income.module,
    ruins.module,
    outlaws.module,
    worlds.module,
    rolls.module,
    nominations.module,
)
