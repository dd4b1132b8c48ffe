"""A turn for the club’s chat: its text, its picture, and the time-lapse of them all."""
