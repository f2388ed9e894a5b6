"""A help desk on NiceGUI: how it is installed, seeded, served and hashed."""

import contextlib
import sqlite3
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp, append, program


class NiceGUI(RealApp):
    """Our own help desk on Vue, Quasar and AG Grid. Every click is a WebSocket message, and the menu has no links."""

    pip, path, login, db, tables = "nicegui==3.18.0", "/login", True, "desk.db", ".*"
    argv, soft = "{bin}/python desk.py {host} {port}", "seen"

    def build(self, data: Path) -> None:
        append(data / "desk.py", program("nicegui_desk.py"))
        with contextlib.closing(sqlite3.connect(data / self.db)) as db:
            db.executescript(program("nicegui_seed.sql"))
