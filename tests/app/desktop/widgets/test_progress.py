from weakref import WeakSet

from forlorn.app.desktop.widgets import progress


class Page:
    def __init__(self, held):
        held.add(self)


def test_a_long_history_is_freed_a_little_at_a_time(qtbot, monkeypatch):
    due, held = [], WeakSet()
    monkeypatch.setattr(progress, "_FREED_AT_ONCE", 2)
    monkeypatch.setattr(progress.QTimer, "singleShot", lambda _, work: due.append(work))
    pages = [Page(held) for _ in range(5)]
    pages.append(pages)  # as a closed dialog may hold it
    progress.let_go(pages[:5], in_cycles=True)
    del pages
    left = [len(held)]
    while due:
        due.pop()()
        left.append(len(held))
    assert left == [5, 3, 1, 0]
