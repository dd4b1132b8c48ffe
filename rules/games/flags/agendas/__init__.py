"""Warlords and their secret agendas: choosing, revealing and scoring them."""

from forlorn.rules.games.flags.agendas import at_the_table, secrets, turn_end, warlords

MODULES = (warlords.module, secrets.module, at_the_table.module, turn_end.module)
