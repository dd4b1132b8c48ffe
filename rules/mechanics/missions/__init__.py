"""The missions that any battle can be given."""

from forlorn.rules.mechanics.missions import assignment, house, instructions, pack

MODULES = (assignment.module, instructions.module, house.module, pack.module)
