"""Answers from a history that was set aside, and how they are played again."""
