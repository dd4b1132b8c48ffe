"""Gaining ground with no armies on the map: challenges, claims and spoils."""
