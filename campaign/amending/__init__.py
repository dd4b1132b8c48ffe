"""Changing the past: rewind, amend and restore."""
