"""Small widgets that know nothing of any one panel."""
