"""The rules: mechanics at the bottom, then reports and tools, the games, and their catalogue."""
