"""Answers given ahead, and standing orders for what cannot be foreseen."""
