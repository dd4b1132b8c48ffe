"""What befalls a player: benefits and penalties with a scope and an expiry."""
