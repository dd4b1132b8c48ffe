"""What is made to be passed round: the chronicle, the recap and the ledger."""
