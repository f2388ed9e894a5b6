"""Serves the apps on which generated tests are measured, each with a seeded fault or without."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import brow_use.sample_app
from benchmarks.apps.catalog import APPS
from benchmarks.apps.catalog.app import HOST, PASSWORD, USER
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.serve import served, stop_group

SAMPLE = "sample"
NAMES = (SAMPLE, "django", "wagtail", "wordpress", "gitea")

Rows = dict[str, list[str]]


@dataclass(frozen=True)
class Fault:
    """One replacement in one of an app's source files."""

    app: str
    name: str
    file: str
    """Its path within src/brow_use/sample_app, or within the real app's project, such as `shop/models.py`."""
    old: str
    """A text that the file has exactly once, or an empty one to append."""
    new: str

    def plant(self, folder: Path) -> None:
        text = (folder / self.file).read_text("utf-8")
        if self.old and text.count(self.old) != 1:
            raise ValueError(f"{self.name}: {self.file} has its old text {text.count(self.old)} times, and not once.")
        (folder / self.file).write_text(text.replace(self.old, self.new) if self.old else text + self.new, "utf-8")


@dataclass(frozen=True)
class Subject:
    origin: str
    path: str
    username: str
    password: str
    rows: Callable[[], Rows]
    """Returns the rows of each table of business data."""


def read_faults(path: Path) -> list[Fault]:
    return [Fault(**entry) for entry in json.loads(path.read_text("utf-8"))]


@contextmanager
def serving(name: str, port: int, fault: Fault | None = None) -> Iterator[Subject]:
    with TemporaryDirectory(prefix="bench-tests-") as folder, ExitStack() as cleanup:
        if name == SAMPLE:
            yield cleanup.enter_context(_sample(Path(folder), port, fault))
            return
        app = APPS[name](port)
        ensure_installed(app)
        if fault:
            app.template = shutil.copytree(app.template, Path(folder, "faulty"))
            fault.plant(app.template)
        cleanup.enter_context(served(app))
        yield Subject(app.origin, app.path, USER, PASSWORD, app.state)


@contextmanager
def _sample(folder: Path, port: int, fault: Fault | None) -> Iterator[Subject]:
    """Runs a copy of the package in a process of its own, which prints its digest for each line that it is sent."""
    package = Path(brow_use.__file__).parent
    shutil.copytree(package, folder / "brow_use", ignore=shutil.ignore_patterns("__pycache__"))
    if fault:
        fault.plant(folder / "brow_use" / "sample_app")
    argv = [sys.executable, str(Path(__file__).with_name("sample_server.py")), str(port)]
    options = {"env": os.environ | {"PYTHONPATH": str(folder)}, "text": True, "start_new_session": True}
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as server:

        def rows() -> Rows:
            print(file=server.stdin, flush=True)
            return {"register": [server.stdout.readline()]}

        try:
            rows()
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{HOST}:{port}/login").close()
            yield Subject(
                f"http://{HOST}:{port}", "/", brow_use.sample_app.USERNAME, brow_use.sample_app.PASSWORD, rows
            )
        finally:
            stop_group(server)
