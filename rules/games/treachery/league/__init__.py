"""Treachery and Honour as a campaign: rotating tables, ranked by wins and then VP."""
