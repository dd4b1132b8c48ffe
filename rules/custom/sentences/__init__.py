"""Working out what a definition's sentences say, and doing it."""
