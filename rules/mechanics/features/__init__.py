"""What holding a feature gives, going by its table in features.toml alone."""
