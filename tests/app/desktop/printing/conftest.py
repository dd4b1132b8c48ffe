from tests.app.printing.conftest import at_war

__all__ = ["at_war"]
