"""Editors too wide for the Now panel: a tile sums the field up, and opens it in a dialog."""
