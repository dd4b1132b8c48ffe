"""Finding the mistakes in a definition, each with its place and its likely fix."""
