"""What detachments find out: about the ground, and about the enemy."""
