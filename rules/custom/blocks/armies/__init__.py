"""The Armies block: tokens that deploy, move, meet and fall back."""
