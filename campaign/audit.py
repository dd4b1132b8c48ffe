"""Is a campaign whole? Reads all of it, and checks that its parts agree."""

from forlorn.campaign.engine import Campaign
from forlorn.campaign.storage.agreement import disagreements
from forlorn.campaign.storage.save import Save


def faults(campaign: Campaign) -> list[str]:
    """What is wrong, in plain words. A part that cannot be read at all raises `SaveError`."""
    journal = campaign.journal
    if isinstance(journal, Save):
        if journal.damage:
            return [journal.damage]
        journal.formers()
        journal.history()
    return list(disagreements(journal))
