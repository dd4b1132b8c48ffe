"""The hooks that this mechanic calls."""

from forlorn.campaign.ruleset import Query

# Players who place first, without a roll.
FIRST_TO_LAND: Query[[], str] = Query()


# What lets a player challenge and expand anywhere in the system, by name.
FREE_PASSAGE: Query[[str], str] = Query()
