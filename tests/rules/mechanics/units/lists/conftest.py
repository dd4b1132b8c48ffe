import pytest

from forlorn.rules.mechanics.units.lists import read_file


@pytest.fixture
def read(tmp_path):
    """Read text or bytes from a file whose name gives nothing away."""

    def read(content):
        path = tmp_path / "army.rosz"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path)

    return read
