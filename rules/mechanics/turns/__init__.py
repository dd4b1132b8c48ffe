"""Turns and their phases, who is playing, and the end of the campaign."""
