"""Players who win or lose together, in any number of teams."""
