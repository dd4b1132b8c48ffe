"""What players spend on: buildings, the shop, actions of the club's own, and gifts."""
