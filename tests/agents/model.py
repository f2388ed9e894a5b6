"""One scripted model behind the three APIs that the four agents speak.

A test with it proves the wiring, not what a real model would decide.
"""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.agents import wire_formats

OURS = ("mcp__bu__", "bu_")


@dataclass(frozen=True)
class Use:
    """A call of one of our tools, under whatever name the agent offers it; with `own`, of one of the agent's."""

    name: str
    arguments: dict | str = field(default_factory=dict)
    own: bool = False


@dataclass(frozen=True)
class Stall:
    """Streams its text, and then nothing more until `go_on` is set."""

    text: str
    go_on: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Refuse:
    """Answers this request and each later one with an HTTP error."""

    status: int


def use(tool, /, **arguments):
    return Use(tool, arguments)


@dataclass(frozen=True)
class Request:
    body: dict

    @property
    def conversation(self):
        """As JSON, for a search."""
        return json.dumps(self.body.get("messages") or self.body["input"], ensure_ascii=False)

    @property
    def tools(self):
        return wire_formats.offered(self.body)

    @property
    def last_result(self):
        return wire_formats.last_result(self.body)

    def ref(self, what):
        return re.search(re.escape(what) + r"(?: \([^)]*\))? (@e\d+)", self.last_result)[1]


class Model:
    """Each request that offers tools takes the next step of `script`. A step may be a function of the request."""

    def __init__(self):
        self.script, self.requests, self.failures = [], [], []
        self._stalls = []

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for stall in self._stalls:
            stall.go_on.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.failures

    def play(self, *steps):
        self._stalls += [step for step in steps if isinstance(step, Stall)]
        self.script += steps

    def step_for(self, request):
        if self.script and isinstance(self.script[0], Refuse):
            return self.script[0]
        if not request.tools:
            return "A title"
        self.requests.append(request)
        try:
            step = self.script.pop(0)
            return step(request) if callable(step) else step
        except Exception as error:
            self.failures.append((error, request.conversation[-1500:]))
            return "The script failed."


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        events_of = wire_formats.STREAMS.get(self.path.partition("?")[0])
        if events_of is None:
            self.send_error(404)
            return
        model, request = self.server.model, Request(json.loads(body))
        step = model.step_for(request)
        self.send_response(step.status if isinstance(step, Refuse) else 200)
        self.send_header("Content-Type", "application/json" if isinstance(step, Refuse) else "text/event-stream")
        self.send_header("X-Should-Retry", "false")
        self.end_headers()
        if isinstance(step, Refuse):
            error = {"type": "authentication_error", "message": "Invalid API key"}
            self.wfile.write(json.dumps({"type": "error", "error": error}).encode())
            return
        if isinstance(step, Use):
            names = [step.name] if step.own else [prefix + step.name for prefix in OURS]
            reply = (next((name for name in names if name in request.tools), names[0]), step.arguments)
        else:
            reply = step.text if isinstance(step, Stall) else step
        try:
            for event in events_of(reply, request.body, f"{len(model.requests):04}"):
                if event is wire_formats.TEXT_IS_OUT:
                    if isinstance(step, Stall):
                        step.go_on.wait()
                else:
                    name = f"event: {event['type']}\n" if "type" in event else ""
                    self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        except ConnectionError:
            pass  # The agent was stopped.

    def log_message(self, format, *args):
        """Silent."""
