"""Forms and drop-down sentences for a definition, in the designer and in the house rules."""
