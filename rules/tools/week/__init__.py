"""The week between two club nights: its deadline, and what is still wanted from whom."""

from forlorn.rules.tools.week import deadlines, outstanding

MODULES = (deadlines.module, outstanding.module)
