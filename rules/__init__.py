"""The games: one folder for each module, and the rule sets that compose them."""
