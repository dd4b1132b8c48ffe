"""The bare land: all that is worked out from a map's terrain, and no move of a piece changes."""
