"""The second pass over a trace, which takes the secrets out of each line and each body."""

import base64
import hashlib
import json
import re
import secrets
from pathlib import PurePosixPath
from typing import Any

from brow_use.policy import places
from brow_use.policy.credentials import is_secret_header, is_secret_name, is_secret_parameter
from brow_use.policy.embedded import in_embedded
from brow_use.policy.masking import MASK, Masker
from brow_use.policy.purpose import means_sign_in, means_username
from brow_use.record import trace_format as form
from brow_use.record.secret_scan import SecretScan, decode_base64
from brow_use.record.trace_format import Body, Event

_STYLESHEET_FILE = re.compile(r'"file":"(resources/[^"]+)"')
_TYPING_LOG = re.compile(r'\b(fill|type|press|insertText)\(".*"\)', re.DOTALL)
_HEADER_LOG = re.compile(r"(?m)^(\s*(?:- +)?)([\w-]+): .+$")
_STORED_STATE = ("cookies", "localStorage", "indexedDB", "storageState")


class Scrubber:
    """Each method returns a line or a body that is safe to share. Lines add the files that they need to `wanted`."""

    def __init__(self, scan: SecretScan, masker: Masker) -> None:
        self._scan = scan
        self._masker = scan.masker(masker.values())
        self._hidden_calls: dict[str, str] = {}
        self._secret_fills: set[str] = set()
        self._filled_fields: set[tuple[str | None, ...]] = set()
        """The fields that were given a secret in one piece. Only a label may tell what they are."""
        self._salt = secrets.token_bytes(16)
        self.wanted: dict[str, Body] = {}
        """The bodies to pack, by the name that each is to have in the zip."""

    def event(self, line: str) -> str | None:
        """Scrubs a line of Playwright's trace. Returns None for one that cannot be parsed, and so may not be safe."""
        if line.startswith(form.SNAPSHOT_START) and line.endswith("}}"):
            for name in _STYLESHEET_FILE.findall(line, max(0, line.rfind('"resourceOverrides":'))):
                self.wanted.setdefault(name, Body(name, "text/css"))
            is_filling = form.call_of(line) in self._secret_fills
            line = form.FIELD_NODE.sub(lambda node: self._field_node(node, is_filling), line)
            return self.text(in_embedded(line, self._hide))
        event = form.parse(line)
        if event is None:
            return None
        match event.get("type"):
            case "screencast-frame":
                self.wanted[event["file"]] = Body(event["file"], "image/jpeg")
                return line
            case "context-options":
                event["options"] = self._arguments(event.get("options", {}))
            case "before":
                event.pop("stack", None)  # Our own source files, by paths that name the user.
                self._call(event)
            case "after":
                # Aria trees, page sources, cookies and field values: only the viewer's "Return value" shows them.
                event.pop("result", None)
                if "error" in event:
                    event["error"] = self._error(event["error"], event.get("callId", ""))
            case "log":
                event["message"] = self._log(event.get("message", ""), event.get("callId", ""))
            case "console":
                event["text"] = self._masker.body(event.get("text", ""), "json")
                event["args"] = self._console_arguments(event.get("args", []))
        return self.text(form.serialise(event))

    def exchange(self, line: str) -> str | None:
        exchange = form.exchange_in(line)
        if exchange is None:
            return None
        request = exchange["request"]
        for side in (request, exchange["response"]):
            for header in side.get("headers", ()):
                name, value = header["name"], header["value"]
                if is_secret_header(name):
                    header["value"] = MASK
                elif self._masker.is_whole_secret(name, value, is_sent=side is request):
                    header["value"] = self._masker.label(value)
            for cookie in side.get("cookies", ()):
                cookie["value"] = MASK
        sent = request.get("postData") or {}
        also = self._password_places(request["url"])
        in_query = also if means_sign_in(request["url"]) else self._is_plain_secret
        for pairs, picks in ((request.get("queryString", ()), in_query), (sent.get("params", ()), also)):
            for pair in pairs:
                name, value = pair["name"], pair.get("value", "")
                if value and (is_secret_parameter(name, value) or picks(name, value)):
                    pair["value"] = self._masker.label(value)
                elif value:
                    pair["value"] = places.in_json(value, self._hide, picks) if value[0] in "[{" else value
        request["url"] = places.in_urls(request["url"], self._hide, in_query)
        if sent.get("text"):
            sent["text"] = places.in_body(sent["text"], sent.get("mimeType", ""), self._hide, also)
        for holder, body in list(form.bodies_of(exchange)):
            if body is None:
                del holder["_file"]
            else:
                holder["_file"] = self._entry_name(body)
                self.wanted[holder["_file"]] = body
        return self.text(form.serialise({"type": "resource-snapshot", "snapshot": exchange}))

    def body(self, body: Body, text: str) -> str:
        if body.content_type == form.WEBSOCKET:
            return "".join(f"{self._frame(frame)}\n" for frame in map(form.parse, text.split("\n")) if frame)
        if body.sent_to:
            text = places.in_body(text, body.content_type, self._hide, self._password_places(body.sent_to))
        elif (also := self._masker.whole_secrets(text)) or body.name in self._scan.bodies_with_places:
            text = places.in_body(text, body.content_type, self._hide, also)
        return self.text(text)

    def step(self, line: str) -> str:
        """Scrubs a line of our own steps. The recorder masks them too, but a token may be learnt only later."""
        if '"password"' in line and (step := form.parse(line)):
            masked = self._typed_passwords(step)
            line = line if masked == step else form.serialise(masked)
        return self.text(line)

    def text(self, text: str) -> str:
        """Masks known secrets by their value, and others by their place in any URL within the text."""
        return places.in_urls(self._masker.text(text), self._hide, self._is_plain_secret)

    def _hide(self, _name: str, value: str) -> str:
        return self._masker.label(value)

    def _is_password_field(self, name: str, value: str) -> bool:
        return name in self._scan.password_fields and self._masker.knows(value)

    def _password_places(self, url: str) -> places.Also:
        """Returns the test for fields that hold a weak password. At a sign-in, even `role=admin` counts as one."""
        is_sign_in, masker = means_sign_in(url), self._masker
        return lambda name, value: (
            self._is_password_field(name, value)
            or masker.is_whole_secret(name, value, is_sent=True)
            or (is_sign_in and bool(name) and masker.knows(value) and not means_username(name))
        )

    def _is_plain_secret(self, name: str, value: str) -> bool:
        return self._is_password_field(name, value) or self._masker.is_whole_secret(name, value)

    def _entry_name(self, body: Body) -> str:
        """Returns a body's name in the zip. Playwright's SHA-1 is replaced where it would let a password be guessed."""
        if not body.sent_to and body.name not in self._scan.bodies_with_places:
            return body.name
        digest = hashlib.sha256(self._salt + body.name.encode()).hexdigest()[:40]
        return f"resources/{digest}{PurePosixPath(body.name).suffix}"

    def _field_node(self, node: re.Match[str], is_filling: bool) -> str:
        attributes = json.loads(node[2])
        field = tuple(attributes.get(name) for name in ("name", "id", "aria-label", "placeholder"))
        if is_filling and "__playwright_target__" in attributes:
            self._filled_fields.add(field)
        value = next((attributes[name] for name in form.VALUE_ATTRIBUTES if attributes.get(name)), "")
        # "Show password" turns the field into a text field.
        is_shown = self._is_plain_secret(attributes.get("name", ""), value)
        was_filled = field in self._filled_fields and self._masker.knows(value)
        if not is_shown and not was_filled and places.secret_field(attributes, value) is None:
            return node[0]
        masked = {name: self._masker.label(attributes[name]) for name in form.VALUE_ATTRIBUTES if attributes.get(name)}
        return node[1] + form.serialise(attributes | masked)

    def _call(self, event: Event) -> None:
        parameters, call = event.get("params", {}), event.get("callId", "")
        name = form.TYPED_PARAMETER.get(event.get("method", ""), "")
        typed = parameters.get(name)
        if isinstance(typed, str) and (call in self._scan.secret_calls or self._masker.knows(typed)):
            parameters[name] = self._hidden_calls[call] = self._masker.label(typed)
            if event["method"] == "fill":
                self._secret_fills.add(call)
        event["params"] = self._arguments(parameters)

    def _arguments(self, value: Any, key: str = "") -> Any:
        if isinstance(value, list):
            return [self._arguments(item, key) for item in value]
        if isinstance(value, dict):
            # Playwright writes maps as lists of pairs: `name` and `value`, or `k` and `v` in a script's argument.
            name, slot = (value.get("k"), "v") if "k" in value else (value.get("name"), "value")
            if isinstance(name, str) and slot in value and is_secret_header(name):
                return {**value, slot: {"s": MASK} if slot == "v" else MASK}
            return {k: MASK if k in _STORED_STATE else self._arguments(item, k) for k, item in value.items()}
        if not isinstance(value, str) or not value:
            return value
        if is_secret_name(key) or (key == "s" and self._masker.knows(value)):
            return self._masker.label(value)
        if key in ("postData", "body"):
            return MASK
        return self._masker.body(value, "json") if key in ("s", "jsonData") else value

    def _console_arguments(self, arguments: list[Event]) -> list[Event]:
        """Scrubs a console message's arguments, and drops the previews of objects, which its text has too."""
        return [argument for argument in self._arguments(arguments) if not isinstance(argument.get("value"), dict)]

    def _error(self, value: Any, call: str) -> Any:
        if isinstance(value, dict):
            return {key: self._error(item, call) for key, item in value.items()}
        return self._log(value, call) if isinstance(value, str) else value

    def _log(self, message: str, call: str) -> str:
        if call in self._hidden_calls:
            message = _TYPING_LOG.sub(lambda found: f'{found[1]}("{self._hidden_calls[call]}")', message)
        message = _HEADER_LOG.sub(lambda m: f"{m[1]}{m[2]}: {MASK}" if is_secret_header(m[2]) else m[0], message)
        # By value first: the preview of an element does not escape the quotes in its attributes.
        return places.in_tags(self._masker.text(message), self._hide)

    def _frame(self, frame: Event) -> str:
        is_binary = frame.get("opcode") == 2
        data = decode_base64(frame.get("data", "")) if is_binary else frame.get("data", "")
        also = self._masker.whole_secrets(data, is_sent=frame.get("type") == "send")
        data = self.text(places.in_body(data, "json", self._hide, also))
        frame["data"] = base64.b64encode(data.encode("utf-8", "surrogateescape")).decode() if is_binary else data
        return form.serialise(frame)

    def _typed_passwords(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._typed_passwords(item) for item in value]
        if not isinstance(value, dict):
            return value
        masked = {key: self._typed_passwords(item) for key, item in value.items()}
        # A node of the tree describes itself; an action describes its control.
        field = value.get("control") or value
        if value.get("value") and value.get("kind") != "press_key" and isinstance(field, dict):
            kinds = (field.get("inputType"), field.get("input_type"), *field.get("states", ()))
            masked["value"] = self._masker.label(value["value"]) if "password" in kinds else value["value"]
        return masked
