import pytest
from PySide6.QtCore import QStandardPaths


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, themed):
    """Stands in for the user's documents and data folders."""
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))
    return tmp_path
