"""A definition in English: its sentences, its rule book, and the reference of all blocks."""
