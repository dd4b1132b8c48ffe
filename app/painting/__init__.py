"""The look and the map painter, which the window and the printer share."""
