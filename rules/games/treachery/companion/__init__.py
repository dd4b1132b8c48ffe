"""What a table adds to the companion: its stages, and the questions that they ask."""
