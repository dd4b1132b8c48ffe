"""A club's own sentences, lent to the shipped games."""
