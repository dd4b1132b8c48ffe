"""Battles: fixing their terms, entering their results and applying them in order."""
