"""Each block of a definition, as steps and modules on the mechanics."""
