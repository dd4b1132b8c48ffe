"""Treachery and Honour as a campaign: a league of tables, each with its battle size."""
