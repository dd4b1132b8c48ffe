"""The race for the Spire: start positions, the two artefacts, assaults and the escape."""

from forlorn.rules.games.detachments.spire import artefacts, assaults, corrections, ending, lairs

MODULES = (lairs.module, artefacts.module, assaults.module, ending.module, corrections.module)
