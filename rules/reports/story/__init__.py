"""What a turn will be remembered for, and how to say it. All of it is public."""
