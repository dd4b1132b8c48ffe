"""What has changed since format 1, so that a campaign saved in it keeps its rules and history.

Each change is declared once, by its old tag. See "Changing the format" in docs/campaign-file.md.
"""

from forlorn.campaign.storage.rewrites import FORMAT_1

__all__ = ["FORMAT_1"]
