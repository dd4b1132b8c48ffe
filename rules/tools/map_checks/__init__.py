"""What the rules have to say about a map before a campaign starts on it."""
