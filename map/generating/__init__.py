"""Bare star systems from a seed. The rules add the features."""
