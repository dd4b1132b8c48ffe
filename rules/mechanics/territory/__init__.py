"""Who holds which territory, and what stands on it."""
