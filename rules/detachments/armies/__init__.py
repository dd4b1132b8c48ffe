"""Armies unit by unit: building them from a roster, reshaping them, and what battle does."""
