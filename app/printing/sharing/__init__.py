"""What is made to be passed round: the chronicle and the ledger."""
