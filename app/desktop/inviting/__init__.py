"""Inviting the players’ phones, and keeping up with them."""
