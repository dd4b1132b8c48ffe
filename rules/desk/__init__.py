"""The organiser's desk: people who come and go, and corrections from today."""

from forlorn.campaign.ruleset import Module

MODULES: tuple[Module, ...] = ()
