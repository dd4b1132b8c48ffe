"""The Qt window, with the wizard, the map editor and the lab."""
