import sqlite3
from contextlib import closing

from forlorn.campaign.storage.schema import COLUMNS, checksum, head_checksum


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def forge(path, script):
    """Change a file and mend its checksum, as a stranger or a fault in Forlorn could."""
    tamper(path, script)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.row_factory = sqlite3.Row
        total = sum(
            (head_checksum if table == "head" else checksum)(dict(row))
            for table in COLUMNS
            for row in connection.execute(f"SELECT * FROM {table}")
        )
        connection.execute("UPDATE head SET sum = ?", [total])
