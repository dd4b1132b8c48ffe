"""Bare maps from a seed. The rules add the features."""
