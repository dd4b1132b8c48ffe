"""A club's own campaign: its definition, and how that becomes a rule set."""
