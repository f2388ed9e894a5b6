"""The first pass over a trace, which learns its secrets so that the second can mask them wherever they stand."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping

from brow_use.policy import places
from brow_use.policy.cookies import CookieKind, is_record_id, judge_cookie, plain_value
from brow_use.policy.credentials import (
    is_distinctive,
    is_forgery_token,
    is_password_name,
    is_secret_header,
    opens_something,
)
from brow_use.policy.masking import Masker
from brow_use.record import trace_format as form
from brow_use.record.raw_trace import RawTrace, TraceFiles
from brow_use.record.trace_format import Body, Event

_MOST_TOKENS = 4000
_MOST_UNKNOWN_COOKIES = 500


class SecretScan:
    def __init__(self, traces: Iterable[RawTrace], steps: Iterable[str] = ()) -> None:
        """`steps` are the lines of our own steps, which hold all that the pages showed."""
        self.password_fields: set[str] = set()
        """The names of the inputs that took a password."""
        self.secret_calls: set[str] = set()
        """The ids of the calls that typed into a password field."""
        self.bodies_with_places: set[str] = set()
        self._passwords: set[str] = set()
        self._tokens: dict[str, None] = {}
        self._unknown_cookies: dict[str, CookieKind] = {}
        self._seen: set[str] = set()
        for trace in traces:
            self._read_events(trace)
            for line in trace.network:
                if exchange := form.exchange_in(line):
                    self._read_exchange(exchange, trace.store)
        unshown = self._unknown_cookies
        for line in steps if unshown else ():
            unshown = {value: kind for value, kind in unshown.items() if not is_record_id(kind, value, line)}
        for value in unshown:
            self._note_token(value)

    def masker(self, known: Mapping[str, str | None]) -> Masker:
        values = dict.fromkeys((*self._tokens, *sorted(self._passwords))) | dict(known)
        return Masker.from_values(values, capacity=len(values))

    def _read_events(self, trace: RawTrace) -> None:
        typing: dict[str, str] = {}
        for line in trace.events:
            if line.startswith(form.SNAPSHOT_START):
                if "password" in line or "Password" in line or "PASSWORD" in line:
                    self._read_snapshot(line, typing)
            elif line.startswith('{"type":"before"'):
                event = form.parse(line) or {}
                if parameter := form.TYPED_PARAMETER.get(event.get("method", "")):
                    typed = str(event.get("params", {}).get(parameter, ""))
                    # "Enter" and "Tab" tell nothing.
                    if typed and (parameter != "key" or len(typed) == 1):
                        typing[event["callId"]] = typed
            elif line.startswith('{"type":"log"') and r"type=\"password\"" in line:
                event = form.parse(line) or {}
                if event.get("callId") in typing and "resolved to" in event["message"]:
                    self.secret_calls.add(event["callId"])
        self._passwords.update(typed for call, typed in typing.items() if call in self.secret_calls and typed[1:])

    def _read_snapshot(self, line: str, typing: dict[str, str]) -> None:
        call = form.call_of(line)
        for node in form.FIELD_NODE.finditer(line):
            attributes = json.loads(node[2])
            values = [attributes[name] for name in form.VALUE_ATTRIBUTES if attributes.get(name)]
            if not is_password_name(places.secret_field(attributes, "") or ""):
                continue
            self.password_fields.update(filter(None, [attributes.get("name")]))
            self._passwords.update(values)
            # The keyboard's calls have no target, but their text turns up in the field.
            if call in typing and ("__playwright_target__" in attributes or any(typing[call] in v for v in values)):
                self.secret_calls.add(call)

    def _read_exchange(self, exchange: Event, store: TraceFiles) -> None:
        places.in_urls(exchange["request"]["url"], self._note_sent)
        for side in (exchange["request"], exchange["response"]):
            for header in side.get("headers", ()):
                self._read_header(header["name"].lower(), header["value"])
        for _, body in form.bodies_of(exchange):
            if body and not body.is_picture and "css" not in body.content_type and body.name not in self._seen:
                self._seen.add(body.name)
                self._read_body(body, body.text(store) or "")

    def _read_header(self, name: str, value: str) -> None:
        if name == "location":
            places.in_urls(value, self._note_received)
        elif name in ("cookie", "set-cookie"):
            for cookie in value.split(";" if name == "cookie" else "\n"):
                self._read_cookie(*cookie.partition(";")[::2])
        elif is_secret_header(name) and not is_forgery_token(name):
            scheme, _, credential = value.rpartition(" ")
            if len(credential) >= 8:
                self._note_token(credential)
            if scheme.lower() == "basic":
                self._passwords.add(decode_base64(credential).partition(":")[2])

    def _read_cookie(self, pair: str, attributes: str) -> None:
        name, _, content = pair.strip().partition("=")
        value = plain_value(content)
        kind = judge_cookie(name, value, http_only="httponly" in attributes.lower())
        if kind is CookieKind.CREDENTIAL:
            self._note_token(value)
        elif kind is not CookieKind.SETTING and len(self._unknown_cookies) < _MOST_UNKNOWN_COOKIES:
            # Only the header that sets a cookie tells that it is hidden.
            was_hidden = self._unknown_cookies.get(value) is CookieKind.HIDDEN
            self._unknown_cookies[value] = CookieKind.HIDDEN if was_hidden else kind

    def _read_body(self, body: Body, text: str) -> None:
        note = self._note_sent if body.sent_to else self._note_received

        def hide(name: str, value: str) -> str:
            self.bodies_with_places.add(body.name)
            return note(name, value)

        if body.content_type == form.WEBSOCKET:
            for message in _messages(text):
                places.in_body(message, "json", hide)
        else:
            places.in_body(text, body.content_type, hide)

    def _note_sent(self, name: str, value: str) -> str:
        if is_password_name(name):
            self._passwords.add(value)
        return self._note_received(name, value)

    def _note_received(self, name: str, value: str) -> str:
        if opens_something(name, value):
            self._note_token(value)
        return value

    def _note_token(self, value: str) -> None:
        if is_distinctive(value):
            self._tokens[value] = None
            if len(self._tokens) > _MOST_TOKENS:
                del self._tokens[next(iter(self._tokens))]


def _messages(frames: str) -> Iterator[str]:
    for line in frames.split("\n"):
        frame = form.parse(line) or {}
        yield decode_base64(frame.get("data", "")) if frame.get("opcode") == 2 else frame.get("data", "")


def decode_base64(text: str) -> str:
    try:
        return base64.b64decode(text).decode("utf-8", "surrogateescape")
    except ValueError:
        return ""
