"""The rule sets: each composes modules into a turn."""
