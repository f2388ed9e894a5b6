"""Chrome's native messaging: JSON objects on standard input and output, each after its length."""

import json
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

from brow_use.panel.records import Json

_LENGTH = struct.Struct("=I")
# Chrome ends a host that sends more than 1 MiB at once. Quoting a part again can double it.
_PART = 400_000


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Returns Chrome's pipes, and redirects the standard streams so that no print or child process reaches them."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return incoming, outgoing


def read_messages(stream: BinaryIO) -> Iterator[Json]:
    """Yields Chrome's messages until it closes the pipe."""
    while len(head := stream.read(_LENGTH.size)) == _LENGTH.size:
        (size,) = _LENGTH.unpack(head)
        if len(body := stream.read(size)) < size:
            return
        yield json.loads(body)


def framed(message: Json) -> bytes:
    """Encodes a message for Chrome. A long one is split into `{part, last}` messages, which the extension joins."""
    text = json.dumps(message, separators=(",", ":"))
    bodies = [text]
    if len(text) > _PART:
        starts = range(0, len(text), _PART)
        bodies = [json.dumps({"part": text[at : at + _PART], "last": at == starts[-1]}) for at in starts]
    return b"".join(_LENGTH.pack(len(body)) + body.encode() for body in bodies)
