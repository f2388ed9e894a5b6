"""What every app of the scoreboard defines: its packages, its seed data, its server and its business data."""

import base64
import contextlib
import hashlib
import json
import os
import re
import shlex
import sqlite3
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import Any

HOME = Path(os.environ.get("REALAPPS_HOME") or "~/.cache/realapps").expanduser().resolve()
HOST, USER, PASSWORD, EMAIL = "127.0.0.1", "tester", "realapps-pw-1", "tester@example.test"
ACCOUNT = {"REALAPPS_USER": USER, "REALAPPS_PASSWORD": PASSWORD, "REALAPPS_EMAIL": EMAIL}
"""The environment from which the files in programs/ take the account."""

Rows = list[dict[str, object]]


class RealApp:
    """`build` fills a template folder once. Each start runs `command` in a new copy of it, and then `seed`."""

    pip = conda = apt = ""
    """Pinned packages."""
    argv = ""
    """The server's command, in which {bin}, {host}, {port} and {data} are filled in."""
    variables = ""
    """An `env` command that the app's own tools need before them."""
    path, login = "/", False
    db = ""
    """The SQLite file."""
    tables = ""
    """A regular expression for the tables that hold business data."""
    soft = ""
    """A regular expression for the tables and columns that merely looking changes: read flags, view preferences."""
    row_order = "rowid"
    ignore = "last_login"
    """A regular expression for the columns that signing in changes."""

    def __init__(self, port: int = 0) -> None:
        self.name, self.port, self.origin = type(self).__name__.lower(), port, f"http://{HOST}:{port}"
        self.bin, self.template = HOME / self.name / "env/bin", HOME / self.name / "template"
        self.live = HOME / self.name / f"live-{port}"
        """A link to the copy that is being served."""
        self.spawn: dict[str, Any] = {}
        """More options for the server's Popen."""

    def build(self, data: Path) -> None:
        """Writes what each copy starts with. An app that is seeded through its server has nothing to write."""

    def seed(self, data: Path) -> None:
        """Adds the data that only a running server takes."""

    def command(self, data: Path) -> list[str]:
        return [a.format(bin=self.bin, host=HOST, port=self.port, data=data) for a in shlex.split(self.argv)]

    def run_tool(self, data: Path, name: str, *args: object) -> None:
        run(*[a.format(data=data) for a in self.variables.split()], self.bin / name, *args, cwd=data)

    def http(self, path: str, body: object = None) -> bytes:
        token = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        headers = {"Content-Type": "application/json", "Authorization": f"Basic {token}"} if body else {}
        request = urllib.request.Request(self.origin + path, json.dumps(body).encode() if body else None, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
            return bytes(reply.read())

    def state(self) -> dict[str, list[str]]:
        """Returns the rows of each business table."""
        state, skip = {}, f"{self.ignore}|{self.soft}"
        with contextlib.closing(sqlite3.connect(f"{(self.live / self.db).as_uri()}?mode=ro", uri=True)) as db:
            for (table,) in db.execute("select name from sqlite_master where type = 'table'").fetchall():
                if re.fullmatch(self.tables, table) and not re.fullmatch(skip, table):
                    rows = db.execute(f'select * from "{table}"')
                    keep = [i for i, c in enumerate(rows.description) if not re.fullmatch(skip, c[0])]
                    state[table] = sorted(repr([row[i] for i in keep]) for row in rows)
        return state

    def query(self, sql: str) -> Rows:
        """Runs statements on the running app's database, and returns the rows of the last."""
        *changes, last = sql.split(";")
        with contextlib.closing(sqlite3.connect(self.live / self.db, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.executescript(";".join(changes))
            return [dict(row) for row in db.execute(last)]

    def add_record(self, copies: dict[str, str]) -> None:
        """Copies the last row of each table, with the given assignments."""
        for table, changes in copies.items():
            last = f"select * from {table} order by {self.row_order} desc limit 1"
            self.query(
                f"create temporary table added as {last}; update added set {changes};"
                f"insert into {table} select * from added"
            )

    def digest(self) -> dict[str, str]:
        """Returns a hash for each table of the running app's business data."""
        return {table: hashlib.sha256(repr(rows).encode()).hexdigest() for table, rows in self.state().items()}


def program(name: str) -> str:
    """Returns the text of a file in programs/. Those run in the app's own environment, never in ours."""
    return (Path(__file__).with_name("programs") / name).read_text()


def run(*argv: object, **options: Any) -> None:
    subprocess.run([str(a) for a in argv], check=True, stdout=sys.stderr, **{"env": os.environ | ACCOUNT, **options})


def append(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write(text)
