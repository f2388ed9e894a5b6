"""What learning and scrubbing both need to know about the lines of a Playwright trace."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from brow_use.record.raw_trace import TraceFiles

Event = dict[str, Any]

SNAPSHOT_START = '{"type":"frame-snapshot"'
# Snapshots are most of a trace, so they are searched and not parsed. Inside a JSON string these quotes are escaped.
FIELD_NODE = re.compile(
    r'(\["[A-Z-]*+(?:(?<=INPUT)|(?<=FIELD)|(?<=META)|(?<=TEXTAREA))",)(?![^}]*?"type":"(?:checkbox|radio)")'
    r'(\{(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+\})'
)
VALUE_ATTRIBUTES = ("__playwright_value_", "value", "content")
TYPED_PARAMETER = {
    "fill": "value", "type": "text", "keyboardType": "text", "keyboardInsertText": "text",
    "press": "key", "keyboardPress": "key",
}  # fmt: skip
WEBSOCKET = "websocket"

_CALL_ID = re.compile(r'"callId":"([^"]*)"')
_PICTURE = re.compile(r"image/(?!svg)|font")
_TEXT = re.compile(r"text/|json|xml|multipart/|urlencoded")


@dataclass(frozen=True)
class Body:
    """A file that a line of the trace refers to."""

    name: str
    content_type: str = ""
    sent_to: str = ""
    """The request's URL, if this is the body of a request."""

    @property
    def is_picture(self) -> bool:
        """Tells whether this is an image or a font, which is compressed already and has no text to scrub."""
        return not self.sent_to and bool(_PICTURE.search(self.content_type))

    def text(self, store: TraceFiles) -> str | None:
        """Returns the body as text, or None for binary data, in which a secret could not be found."""
        data = store.resource(self.name)
        if data is None or (b"\0" in data and "multipart/" not in self.content_type):
            return None
        try:
            return data.decode("utf-8", "surrogateescape" if _TEXT.search(self.content_type) else "strict")
        except UnicodeDecodeError:
            return None


def parse(line: str) -> Event | None:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None


def call_of(line: str) -> str:
    """Returns the id of the call that a snapshot belongs to, without parsing the snapshot."""
    return found[1] if (found := _CALL_ID.search(line)) else ""


def serialise(event: object) -> str:
    return json.dumps(event, separators=(",", ":"))


def exchange_in(line: str) -> Event | None:
    """Returns the request and the response on a line of a `.network` file."""
    entry = (parse(line) or {}).get("snapshot")
    return entry if isinstance(entry, dict) and "request" in entry and "response" in entry else None


def bodies_of(exchange: Event) -> Iterator[tuple[Event, Body | None]]:
    """Yields each object that refers to a file, with that file unless the trace viewer has no use for it."""
    sent, received = exchange["request"].get("postData") or {}, exchange["response"].get("content") or {}
    if "_file" in sent:
        yield sent, Body(sent["_file"], sent.get("mimeType", ""), sent_to=exchange["request"]["url"])
    if "_file" in received:
        kind, content_type = exchange.get("_resourceType", ""), received.get("mimeType", "")
        if kind in ("script", "media") or "javascript" in content_type:
            yield received, None
        else:
            is_mislabelled = kind in ("image", "font") and not _TEXT.search(content_type)
            as_kind = f"{kind}/*" if is_mislabelled else WEBSOCKET if kind == WEBSOCKET else content_type
            yield received, Body(received["_file"], as_kind)
