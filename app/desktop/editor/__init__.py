"""The map editor. The edits themselves are in `forlorn.map.editing`."""
