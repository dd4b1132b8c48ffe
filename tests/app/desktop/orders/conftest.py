from tests.app.desktop.window.conftest import no_unanswered_message, open_at, quick_hands

__all__ = ["no_unanswered_message", "open_at", "quick_hands"]
