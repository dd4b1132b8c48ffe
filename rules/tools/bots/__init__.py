"""Bots for the demo and the tests. A player's bot sees that player's view and nothing more."""
