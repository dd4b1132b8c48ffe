from tests.app.desktop.window.conftest import no_unanswered_message, quick_hands

__all__ = ["no_unanswered_message", "quick_hands"]
