"""One folder for each rule set: what only its book has, with its bot."""
