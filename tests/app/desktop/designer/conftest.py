import pytest

from forlorn.app.desktop.designer.window import Designer
from forlorn.rules.custom.files import template
from tests.app.desktop.designer.hands import Hands
from tests.app.desktop.start.conftest import home  # noqa: F401
from tests.app.desktop.window.conftest import no_unanswered_message  # noqa: F401


@pytest.fixture
def designing(qtbot):
    def begin(definition="kingdoms"):
        window = Designer(None, template(definition) if isinstance(definition, str) else definition)
        qtbot.addWidget(window, before_close_func=lambda it: it.bench.draft.mark_saved())
        window.show()
        return Hands(window)

    return begin
