"""One module for each kind of document in the pack."""
