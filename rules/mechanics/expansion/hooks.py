"""How other rules bend the draft and expansion."""

from forlorn.campaign.modules import Query

# As the draft begins: players who place first, without a roll.
FIRST_TO_LAND: Query[[], str] = Query()

# As ground is offered: by name, what lets a player challenge and expand anywhere.
FREE_PASSAGE: Query[[str], str] = Query()
