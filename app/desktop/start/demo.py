"""A campaign in mid-play, to look around in."""

from forlorn.app.desktop.widgets.folders import keep_in_data_folder
from forlorn.campaign.engine import Campaign
from forlorn.rules.catalogue import DEFAULT_RULES, rule_set
from forlorn.rules.tools.bots.demo import demo_campaign


def showpiece() -> Campaign:
    """Always the same one, with battles waiting to be played. It has no file."""
    return demo_campaign(rule_set(DEFAULT_RULES), turns=2, seed=1, until="battles")


def create_demo() -> Campaign:
    """The showpiece in a file of its own, so that an earlier demo is never lost."""
    campaign = showpiece()
    keep_in_data_folder(campaign, "Demo")
    return campaign
