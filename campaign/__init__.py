"""The engine: records, steps, prompts, dice, views and the save. It knows no rule by name."""
