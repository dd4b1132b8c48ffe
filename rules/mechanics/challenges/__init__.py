"""Challenging a rival for a territory, and the spoils."""
