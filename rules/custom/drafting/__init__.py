"""A definition while it is being designed. There is no Qt here."""
