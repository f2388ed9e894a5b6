"""Datasette: how it is installed, seeded, served and hashed."""

import contextlib
import sqlite3
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp


class Datasette(RealApp):
    """A library's tables, with endless facet and sort links."""

    pip, db, tables = "datasette==0.65.5", "library.db", ".*"
    argv = "{bin}/datasette serve library.db --host {host} --port {port}"

    def build(self, data: Path) -> None:
        with contextlib.closing(sqlite3.connect(data / self.db)) as db:
            db.executescript("""
                create table authors (id integer primary key, name text, country text);
                create table books (id integer primary key, title text, author_id integer references authors(id),
                                    genre text, year integer, price real);
                create view recent_books as select title, genre, year from books where year >= 2010;""")
            db.executemany(
                "insert into authors values (?, ?, ?)",
                [(i, f"Author {i:02}", ["Ghana", "Norway", "Peru"][i % 3]) for i in range(1, 31)],
            )
            db.executemany(
                "insert into books values (?, ?, ?, ?, ?, ?)",
                [
                    (
                        i,
                        f"Book {i:03}",
                        i * 7 % 30 + 1,
                        ["crime", "history", "poetry", "science"][i % 4],
                        1970 + i * 11 % 55,
                        5 + i % 23 * 1.5,
                    )
                    for i in range(1, 321)
                ],
            )
            db.commit()
