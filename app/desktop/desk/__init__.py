"""The organiser's desk: the dialogs of the Organiser menu."""
