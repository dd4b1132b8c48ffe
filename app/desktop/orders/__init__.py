"""A sitting: one player plans the whole turn, and seals it."""
