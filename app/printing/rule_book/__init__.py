"""The rules as one campaign plays them, on paper."""
