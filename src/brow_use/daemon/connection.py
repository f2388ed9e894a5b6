"""A shell call's connection to a background process: lines of JSON over a private socket or a named pipe.

Every call imports this, so it takes only light modules of the standard library. Each of pathlib, typing, socket and
contextlib would slow a click by a tenth of what Python takes to start, or more.
"""

import _socket
import io
import json
import os
import sys

import brow_use
from brow_use.model.errors import BrowserError

DEFAULT_NAME = "default"
SUFFIX = ".sock"
_GREETING_SECONDS = 60

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Message = dict[str, "Any"]


def folder() -> str:
    """Returns the private folder with a socket for each name. On Windows, such a file holds the name of a pipe."""
    home = os.environ.get("BROW_USE_HOME") or os.path.join("~", ".cache", "brow-use")
    return os.path.join(os.path.abspath(os.path.expanduser(home)), "browsers")


class InFolder:
    """Makes that folder the current one, since a socket's path may have only about 100 characters."""

    def __enter__(self) -> None:
        self._before = os.getcwd()
        os.chdir(folder())

    def __exit__(self, *_: object) -> None:
        os.chdir(self._before)


def installation() -> str:
    """Returns a text that changes when brow-use is upgraded or installed again."""
    return f"{brow_use.__version__} {os.stat(brow_use.__file__).st_mtime_ns}"


def encode(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def _plugged_in(path: str) -> io.FileIO:
    """Connects to a socket, and waits until the process there has begun to greet or has hung up."""
    plug = _socket.socket(_socket.AF_UNIX)
    try:
        plug.settimeout(_GREETING_SECONDS)
        plug.connect(path)
        plug.recv(1, _socket.MSG_PEEK)
        plug.settimeout(None)
        return io.FileIO(plug.detach(), "r+")
    finally:
        plug.close()


class Connection:
    def __init__(self, stream: io.RawIOBase) -> None:
        self._stream, self._lines = stream, io.BufferedReader(stream)
        self.greeting = self.receive()
        """What the process says of itself. Having greeted, it does not end as idle until the connection closes."""

    @classmethod
    def to(cls, name: str) -> "Connection | None":
        """Returns None if no process has that name, or if it is just ending."""
        try:
            with InFolder():
                if sys.platform == "win32":
                    with open(name + SUFFIX, encoding="utf-8") as file:
                        connection = cls(io.FileIO(file.read(), "r+"))
                else:
                    connection = cls(_plugged_in(name + SUFFIX))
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
