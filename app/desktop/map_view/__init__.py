"""The map as a widget. It shows a board and reports what is picked."""
