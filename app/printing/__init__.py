"""Pages and pictures, made with no window."""
