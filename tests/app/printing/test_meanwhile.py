import gc
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from forlorn.app.printing.kit.page import Paper
from forlorn.app.printing.meanwhile import meanwhile
from forlorn.app.printing.pack import Pack, contents
from forlorn.map.progress import Cancelled, report, reporting_to
from tests.app.printing.reading import opened, text


def test_files_made_together_are_those_made_one_by_one(at_war):
    wanted = ("briefing", "map", "bulletin", "recap")
    documents = [each for each in Pack(at_war).documents if each.file_name.startswith(wanted)][2:]
    made = contents(documents, Paper.A4)
    assert len(made) == len(documents) == 5
    for each in documents:
        alone = each.content(Paper.A4)
        if each.pages:
            assert made[each].rstrip().endswith(b"%%EOF")
            assert text(opened(made[each])) == text(opened(alone))
        else:
            assert made[each] == alone


def test_cancel_reaches_a_long_drawing_and_the_collector_waits_for_it():
    collecting = set()

    def draw():
        for _ in range(1000):
            collecting.add(gc.isenabled())
            report()
            time.sleep(0.01)

    def cancel(*_):
        raise Cancelled

    with (
        ThreadPoolExecutor(1) as thread,
        pytest.raises(Cancelled),
        reporting_to(cancel),
        meanwhile(thread, draw) as drawing,
    ):
        pass
    assert isinstance(drawing.exception(), Cancelled)
    assert collecting == {False} and gc.isenabled()
