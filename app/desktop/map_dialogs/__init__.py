"""Opening, importing and generating a map, for the editor, the wizard and the lab."""
