"""Putting flags on empty ground: the opening draft, and one flag a turn."""
