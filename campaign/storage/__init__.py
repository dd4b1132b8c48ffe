"""Where entries are kept: one SQLite file, or memory for a simulation."""
