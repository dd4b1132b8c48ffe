"""The table companion: the battle sequence as questions, open beside the result."""
