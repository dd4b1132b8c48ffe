"""The dialog that previews, prints and saves pages."""
