"""Posting to the club’s chat."""
