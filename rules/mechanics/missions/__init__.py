"""The missions that any battle can be given."""

from forlorn.rules.mechanics.missions import assignment, instructions

MODULES = (assignment.module, instructions.module)
