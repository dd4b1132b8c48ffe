"""A second thread for drawing, whose work can be cancelled like any other."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

from forlorn.app.painting.fonts import load_fonts
from forlorn.map.progress import Cancelled, report, reporting_to

T = TypeVar("T")

_BEAT = 0.05  # seconds between reports


@contextmanager
def meanwhile(thread: Executor, draw: Callable[[], T]) -> Iterator[Future[T]]:
    """It is drawn during the block, and is done or given up once that is left.

    Two threads that both run Python slow each other, so the block should be Qt's own work.
    """
    given_up, collecting = Event(), gc.isenabled()

    def check(*_: object) -> None:
        if given_up.is_set():
            raise Cancelled

    load_fonts()  # which only Qt's own thread may do
    gc.disable()  # a collection on that thread could destroy a widget from there
    drawing = thread.submit(reporting_to(check)(draw))
    try:
        yield drawing
        while wait([drawing], _BEAT).not_done:
            report()
    finally:
        given_up.set()
        wait([drawing])
        if collecting:
            gc.enable()
