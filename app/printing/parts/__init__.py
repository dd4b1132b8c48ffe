"""The blocks that more than one kind of page is made of."""
