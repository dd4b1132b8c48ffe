"""Army lists: what a roster holds, and reading one from the files that players bring."""
