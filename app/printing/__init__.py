"""The turn pack: laid out, previewed, printed and saved."""
