from tests.app.cli.conftest import forlorn, mid_play
from tests.app.desktop.window.conftest import no_unanswered_message, quick_hands

__all__ = ["forlorn", "mid_play", "no_unanswered_message", "quick_hands"]
