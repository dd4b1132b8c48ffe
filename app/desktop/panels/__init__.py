"""The parts of the campaign screen. Each shows what it is handed, and decides no rule."""
