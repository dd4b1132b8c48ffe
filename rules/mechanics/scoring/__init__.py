"""Victory points for ground held and battles won."""
