"""The pages that set a campaign up."""

from forlorn.app.desktop.start.wizard.dialog import NewCampaignWizard

__all__ = ["NewCampaignWizard"]
