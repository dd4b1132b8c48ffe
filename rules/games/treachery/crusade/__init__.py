"""Crusade forces: Orders of Battle, and the cards that record what each unit has done."""
