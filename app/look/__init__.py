"""The fonts, colours and small pictures that the window and the printer share."""
