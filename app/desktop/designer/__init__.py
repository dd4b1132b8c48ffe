"""The designer: a club writes its own campaign, with no file to edit."""
