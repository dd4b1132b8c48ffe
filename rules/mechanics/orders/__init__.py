"""Whether a turn's orders are sealed and carried out together, or given in turn."""
