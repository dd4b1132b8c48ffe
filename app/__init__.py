"""Qt and the command line. Nothing here decides a rule."""
