"""The rules that only arise when flags and detachments share a map."""

from forlorn.rules.games.forlorn import challengers, evictions, spaceports

MODULES = (challengers.module, evictions.module, spaceports.module)
