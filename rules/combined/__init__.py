"""The rules that only arise when flags and detachments share a map."""

from forlorn.rules.combined import challengers, spaceports

MODULES = (challengers.module, spaceports.module)
