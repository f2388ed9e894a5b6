"""A shell call's connection to a background process: lines of JSON over a private socket or a named pipe.

Every call imports this, so it takes only light modules of the standard library: pathlib alone would slow a click.
"""

import io
import json
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import brow_use
from brow_use.model.errors import BrowserError

DEFAULT_NAME = "default"
SUFFIX = ".sock"
_GREETING_SECONDS = 60

Message = dict[str, Any]


def folder() -> str:
    """Returns the private folder with a socket for each name. On Windows, such a file holds the name of a pipe."""
    home = os.environ.get("BROW_USE_HOME") or os.path.join("~", ".cache", "brow-use")
    return os.path.join(os.path.abspath(os.path.expanduser(home)), "browsers")


@contextmanager
def in_folder() -> Iterator[None]:
    """Makes that folder the current one, since a socket's path may have only about 100 characters."""
    before = os.getcwd()
    os.chdir(folder())
    try:
        yield
    finally:
        os.chdir(before)


def installation() -> str:
    """Returns a text that changes when brow-use is upgraded or installed again."""
    return f"{brow_use.__version__} {os.stat(brow_use.__file__).st_mtime_ns}"


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


class Connection:
    def __init__(self, stream: io.RawIOBase) -> None:
        self._stream, self._lines = stream, io.BufferedReader(stream)
        self.greeting = self.receive()
        """What the process says of itself. Having greeted, it does not end as idle until the connection closes."""

    @classmethod
    def to(cls, name: str) -> "Connection | None":
        """Returns None if no process has that name, or if it is just ending."""
        try:
            with in_folder():
                if sys.platform == "win32":
                    with open(name + SUFFIX, encoding="utf-8") as file:
                        connection = cls(io.FileIO(file.read(), "r+"))
                else:
                    with socket.socket(socket.AF_UNIX) as plug:
                        plug.settimeout(_GREETING_SECONDS)
                        plug.connect(name + SUFFIX)
                        connection = cls(plug.makefile("rwb", buffering=0))
                        plug.settimeout(None)
        except (FileNotFoundError, ConnectionError):
            return None
        except TimeoutError:
            raise BrowserError(
                f"The browser {name} does not answer. End its process, `brow_use.daemon.service {name}`."
            ) from None
        return connection if connection.greeting else None

    def send(self, message: Message) -> None:
        rest = memoryview(encode(message))
        while rest:
            rest = rest[self._stream.write(rest) :]

    def receive(self) -> Message:
        """Returns an empty message once the process has gone."""
        try:
            line = self._lines.readline()
        except ConnectionError:
            return {}
        return dict(json.loads(line)) if line.endswith(b"\n") else {}

    def close(self) -> None:
        self._lines.close()
