"""The map as a picture: one painter for the screen, PNG, SVG and PDF, and its widget."""
