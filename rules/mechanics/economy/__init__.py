"""Income from territory, and what it buys."""
