"""A plan as the lines that a player would post in a chat. It follows the prompts, and no game."""
