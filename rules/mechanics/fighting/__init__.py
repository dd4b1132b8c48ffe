"""Detachments in battle: support, losses and retreats."""
