"""What a mechanic needs to offer corrections, and to take in joiners and leavers."""
