import sqlite3
from contextlib import closing


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
