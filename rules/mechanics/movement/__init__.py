"""Marching across the map, and the battles that come of it."""
