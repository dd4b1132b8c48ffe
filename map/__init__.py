"""Geometry and the territory graph."""
