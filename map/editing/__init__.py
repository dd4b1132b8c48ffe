"""A map in the making. `draft` holds it and its history; the other modules are the edits."""
