"""What any campaign may use. A mechanic names no game, and declares its hooks in `hooks.py`."""
