"""One player’s army on screen: its forces, their units, and what each has been through."""
