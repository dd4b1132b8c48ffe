"""The way in: the welcome screen, the wizard, the demo, Help and About."""
