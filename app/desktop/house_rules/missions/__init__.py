"""The editor of missions, for the house rules and the designer alike."""
