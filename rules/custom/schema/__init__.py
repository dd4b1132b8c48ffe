"""What a definition may say: the one list behind the checker, designer and rule book."""
