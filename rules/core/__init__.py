"""What most rule sets share: turns, attendance, ground, reminders and dice tables."""
