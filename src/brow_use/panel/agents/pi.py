"""Drives Pi over its RPC mode."""

import json
import shutil
import uuid
from pathlib import Path

from brow_use.panel.agents.base import INSTRUCTIONS, SERVER, TOOL_SECONDS, Agent, AgentInfo, Model, Turn
from brow_use.panel.agents.process import AgentError, answer_or
from brow_use.panel.records import Json

_OURS = f"mcp__{SERVER}__"
_ONLY_OURS = ("--no-extensions", "-e", "builtin:mcp", "--no-skills", "--no-prompt-templates", "--tools", f"{_OURS}*")
_EFFORTS = ["off", "minimal", "low", "medium", "high"]


class Pi(Agent):
    about = AgentInfo(
        label="Pi",
        command="pi",
        package="@earendil-works/pi-coding-agent",
        sign_in="`pi` and its `/login`",
        browser_only="Your own MCP servers still start, though their tools are not offered. Your extensions are off, "
        "and so is a model that one of them provides. AGENTS.md is still read.",
        full_access="Pi also gets its shell, your files, extensions and MCP servers. It uses them without asking.",
    )
    _problem = ""

    async def start(self) -> None:
        launch, chosen = self.launch, self.launch.settings
        self.session = self.session or str(uuid.uuid4())
        server = {"command": launch.server[0], "args": launch.server[1:], "exposure": "direct", "timeout": TOOL_SECONDS}
        await self.spawn(
            *("--mode", "rpc", "--session-dir", str(self._sessions), "--session-id", self.session),
            *(_ONLY_OURS if self.is_limited else ()),
            *("-e", str(Path(__file__).with_name("pi.js")), "--append-system-prompt", INSTRUCTIONS),
            *(("--model", chosen.model) if chosen.model else ()),
            *(("--thinking", chosen.effort) if chosen.effort else ()),
            BROW_USE_PI_SERVER=json.dumps({"name": SERVER, "config": server}),
        )
        if not (await self._command("get_available_models"))["models"]:
            raise AgentError("Pi has no model available")

    async def models(self) -> list[Model]:
        await self.spawn("--mode", "rpc", "--no-session", "--no-mcp")
        listed = (await self._command("get_available_models"))["models"]
        usual = (await self._command("get_state")).get("model") if listed else None
        found = [_model(entry) for entry in listed]
        return [_model(usual).model_copy(update={"id": "", "label": "Default"}), *found] if usual else found

    async def forget(self) -> None:
        if self._sessions.exists():
            shutil.rmtree(self._sessions)

    async def deliver(self, turn: Turn) -> None:
        self._problem = ""
        images = [{"type": "image", "mimeType": p.media_type, "data": p.base64} for p in turn.pictures]
        taken = await self._command("prompt", message=turn.text, images=images)
        turn.confirm()
        if taken.get("disposition") == "handled":  # By an extension of the user's, so no turn follows.
            self.finish()

    async def cancel(self) -> None:
        # Pi drops an abort that comes before it has taken the message.
        if self.turn:
            await self.turn.confirmed.wait()
        await self._command("abort")

    def on_message(self, message: Json) -> None:
        kind, turn = message["type"], self.turn
        if kind == "response":
            self.process.resolve(message.get("id"), message)
        elif kind == "extension_ui_request":
            self.process.in_background(self._answer(message))
        elif turn is None:
            return
        elif kind == "message_update" and message["assistantMessageEvent"]["type"] == "text_delta":
            turn.transcript.say(message["assistantMessageEvent"]["delta"])
        elif kind == "message_end" and message["message"]["role"] == "assistant":
            turn.transcript.end_text()
            failed = message["message"].get("stopReason") == "error"
            self._problem = message["message"].get("errorMessage", "the model failed") if failed else ""
        elif kind == "auto_retry_start":
            turn.note_retry(message.get("errorMessage", ""))
        elif kind == "tool_execution_start" and not message["toolName"].startswith(_OURS):
            given = message.get("args") or {}
            summary = str(given.get("command") or given.get("path") or "")
            turn.start_tool(message["toolCallId"], message["toolName"], summary, json.dumps(given, indent=2))
        elif kind == "tool_execution_end":
            output = "\n".join(part.get("text", "") for part in message["result"].get("content", []))
            turn.end_tool(message["toolCallId"], output, failed=bool(message.get("isError")))
        elif kind == "agent_settled":
            self.finish("" if message.get("aborted") else self._problem)

    @property
    def _sessions(self) -> Path:
        return self.launch.folder / "pi"

    async def _answer(self, request: Json) -> None:
        outcome = await answer_or({"cancelled": True}, self._dialog(request), "A request of Pi")
        if outcome is not None:
            self.process.send({"type": "extension_ui_response", "id": request.get("id"), **outcome})

    async def _dialog(self, request: Json) -> Json | None:
        """Asks the user to answer an extension's dialog. Requests that only decorate a terminal get no answer."""
        method = request["method"]
        if method not in ("select", "confirm", "input", "editor"):
            return None
        text = "\n".join(filter(None, [request.get("title"), request.get("message")]))
        answer = await self.ask(text, ["Yes", "No"] if method == "confirm" else request.get("options", []))
        if answer is None:
            return {"cancelled": True}
        return {"confirmed": answer == "Yes"} if method == "confirm" else {"value": answer}

    async def _command(self, kind: str, **fields: object) -> Json:
        answer = await self.process.request(lambda key: {"id": key, "type": kind, **fields})
        if not answer["success"]:
            raise AgentError(f"Pi answered: {answer.get('error')}")
        return answer.get("data") or {}


def _model(entry: Json) -> Model:
    levels = entry.get("thinkingLevelMap") or {}
    efforts = [level for level in dict.fromkeys([*_EFFORTS, *levels]) if levels.get(level, level) is not None]
    return Model(
        id=f"{entry['provider']}/{entry['id']}",
        label=f"{entry.get('name') or entry['id']} ({entry['provider']})",
        efforts=efforts if entry.get("reasoning") else [],
    )
