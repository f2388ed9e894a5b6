"""A stand-in for Anthropic's streaming `/v1/messages` that follows a script.

A test with it proves the wiring, not what a real model would decide.
"""

import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

Json = dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    name: str
    input: Mapping[str, object] = field(default_factory=dict)


class ToolResult(NamedTuple):
    name: str
    text: str
    is_error: bool


Reply = ToolCall | str
"""A text ends the model's turn."""
Turn = Reply | Callable[[list[ToolResult]], Reply]


class ModelServer:
    """Serves on 127.0.0.1 for the length of a `with` block. Past the script's end it answers "Done."

    What a callable turn raises is raised again at the end of the block.
    """

    def __init__(self, script: Sequence[Turn]) -> None:
        self.requests: list[Json] = []
        """The bodies of the requests that offered tools. Others, such as one for a title, are not turns."""
        self.unplayed = list(script)
        self._failure: BaseException | None = None

    def __enter__(self) -> Self:
        self._server = _Server(self)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        if self._failure:
            raise self._failure

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._server.server_port}"

    @property
    def tool_results(self) -> list[ToolResult]:
        """As the model was given them."""
        messages = self.requests[-1]["messages"] if self.requests else []
        blocks = [block for message in messages for block in _blocks(message["content"])]
        names = {block["id"]: block["name"] for block in blocks if block["type"] == "tool_use"}
        return [
            ToolResult(names[block["tool_use_id"]], _text(block.get("content", "")), block.get("is_error", False))
            for block in blocks
            if block["type"] == "tool_result"
        ]

    def reply_to(self, request: Json) -> Reply:
        if not request.get("tools"):
            return "OK"
        self.requests.append(request)
        turn = self.unplayed.pop(0) if self.unplayed else "Done."
        try:
            return turn(self.tool_results) if callable(turn) else turn
        except BaseException as failure:  # pytest.fail raises no Exception. A dropped request would only be retried.
            self._failure = failure
            return "The script failed."


class _Server(ThreadingHTTPServer):
    def __init__(self, model: ModelServer) -> None:
        self.model = model
        super().__init__(("127.0.0.1", 0), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.partition("?")[0] != "/v1/messages":
            self.send_error(404)
            return
        model, request = self.server.model, json.loads(body)
        reply = model.reply_to(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in _events(reply, request["model"], len(model.requests)):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        """Silent."""


def _events(reply: Reply, model: str, number: int) -> Iterator[Json]:
    block: Json
    if isinstance(reply, str):
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    else:
        block = {"type": "tool_use", "id": f"toolu_{number:04}", "name": reply.name, "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(dict(reply.input))}, "tool_use"
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number:04}", "type": "message", "role": "assistant", "model": model, "content": []}
    yield {"type": "message_start", "message": {**message, "stop_reason": None, "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": stop, "stop_sequence": None}, "usage": usage}
    yield {"type": "message_stop"}


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text(content: str | list[Json]) -> str:
    return "\n".join(block.get("text", f"[{block['type']}]") for block in _blocks(content))
