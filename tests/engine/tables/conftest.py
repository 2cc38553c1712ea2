import pytest

from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.reading import read_table


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as an uploaded file: the table, and its notes as one string."""

    def read(content, **options):
        path = tmp_path / "blob"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        table, understood = read_table(path, ReadOptions(**options))
        return table, " ".join(understood.notes)

    return read
