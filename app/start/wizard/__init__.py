"""The pages that set a campaign up."""

from forlorn.app.start.wizard.dialog import NewCampaignWizard

__all__ = ["NewCampaignWizard"]
