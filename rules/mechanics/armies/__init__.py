"""Detachments on the map: what they are made of, and how they are deployed."""
