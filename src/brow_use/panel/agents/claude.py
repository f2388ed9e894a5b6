"""Drives Claude Code over stream-json."""

import asyncio
import json
import shutil
import uuid
from pathlib import Path

from brow_use.panel.agents.base import INSTRUCTIONS, SERVER, TOOL_SECONDS, Agent, AgentInfo, Model, Turn
from brow_use.panel.agents.process import AgentError, answer_or
from brow_use.panel.records import Json
from brow_use.workspace.files import write_atomic

_OURS = f"mcp__{SERVER}__"
_STREAMS = ("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
_ONLY_OURS = ("--tools", "", "--strict-mcp-config", "--disable-slash-commands")
_ENVIRONMENT = {
    # Otherwise an `@/path` in a message sends that file to the model, unasked.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_MCP_STARTUP_WAIT_MS": "30000",
    "MCP_TOOL_TIMEOUT": str(TOOL_SECONDS * 1000),
    "CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT": "0",
}


class Claude(Agent):
    about = AgentInfo(
        label="Claude Code",
        command="claude",
        package="@anthropic-ai/claude-code",
        sign_in="`claude auth login`",
        browser_only="Your own hooks still run, and CLAUDE.md is still read.",
        full_access="Claude Code also gets its shell, your files and your MCP servers, under your permission rules.",
    )
    _streamed = False
    _cancelled = False

    async def start(self) -> None:
        launch, chosen = self.launch, self.launch.settings
        server = {"command": launch.server[0], "args": launch.server[1:], "alwaysLoad": True}
        write_atomic(config := launch.folder / "mcp.json", json.dumps({"mcpServers": {SERVER: server}}))
        # Claude Code deletes a conversation after 30 days, and a first turn that was cut off may have left none.
        resume = bool(self.session) and any(path.suffix == ".jsonl" for path in self._records())
        self.has_forgotten = bool(self.session) and not resume
        self.session = self.session or str(uuid.uuid4())
        await self.spawn(
            *_STREAMS,
            *(_ONLY_OURS if self.is_limited else ()),
            *("--include-partial-messages", "--replay-user-messages", "--permission-prompt-tool", "stdio"),
            *("--mcp-config", str(config), "--allowedTools", f"mcp__{SERVER}"),
            # The plugin's own server would be a second brow-use, beside the chat's tabs and approvals.
            *("--disallowedTools", "mcp__plugin_bu_bu", "--append-system-prompt", INSTRUCTIONS),
            *("--resume" if resume else "--session-id", self.session),
            *(("--model", chosen.model) if chosen.model else ()),
            *(("--effort", chosen.effort) if chosen.effort else ()),
            **_ENVIRONMENT,
        )
        await self._control("initialize")

    async def models(self) -> list[Model]:
        await self.spawn(*_STREAMS, *_ONLY_OURS, "--no-session-persistence")
        return [
            Model(
                id="" if model["value"] == "default" else model["value"],
                label=model.get("displayName") or model["value"],
                efforts=model.get("supportedEffortLevels") or [],
                stands_for=model.get("resolvedModel") or "",
            )
            for model in (await self._control("initialize")).get("models", [])
        ]

    async def forget(self) -> None:
        for path in self._records():
            await asyncio.to_thread(shutil.rmtree if path.is_dir() else Path.unlink, path)

    async def deliver(self, turn: Turn) -> None:
        self._streamed = self._cancelled = False
        images = [
            {"type": "image", "source": {"type": "base64", "media_type": picture.media_type, "data": picture.base64}}
            for picture in turn.pictures
        ]
        message = {"role": "user", "content": [*images, {"type": "text", "text": turn.text}]}
        self.process.send({"type": "user", "uuid": str(uuid.uuid4()), "message": message, "parent_tool_use_id": None})

    async def cancel(self) -> None:
        self._cancelled = True
        await self._control("interrupt")

    def on_message(self, message: Json) -> None:
        kind, turn = message.get("type"), self.turn
        if kind == "control_response":
            self.process.resolve(message["response"].get("request_id"), message["response"])
        elif kind == "control_request":
            self.process.in_background(self._answer(message["request_id"], message.get("request") or {}))
        elif turn is None or message.get("parent_tool_use_id"):
            return
        elif kind == "stream_event":
            self._on_stream(turn, message["event"])
        elif kind in ("assistant", "user"):
            turn.confirm()
            content = message["message"]["content"]
            for block in content if isinstance(content, list) and not message.get("error") else []:
                self._on_block(turn, kind, block)
        elif kind == "system" and message.get("subtype") == "api_retry":
            turn.note_retry(str(message.get("error_status") or message.get("error")))
        elif kind == "result":
            problem = message.get("result") or "; ".join(message.get("errors", [])) or message.get("subtype")
            self.finish(str(problem) if message.get("is_error") and not self._cancelled else "")

    def _on_stream(self, turn: Turn, event: Json) -> None:
        if event["type"] == "content_block_delta" and event["delta"]["type"] == "text_delta":
            self._streamed = True
            turn.transcript.say(event["delta"]["text"])
        elif event["type"] == "content_block_stop":
            turn.transcript.end_text()

    def _on_block(self, turn: Turn, role: str, block: Json) -> None:
        if block["type"] == "text" and role == "assistant":
            if not self._streamed:
                turn.transcript.say(block["text"])
            self._streamed = False
        elif block["type"] == "tool_use" and not block["name"].startswith((_OURS, "AskUserQuestion")):
            given = block["input"]
            summary = next((str(given[key]) for key in ("command", "file_path", "pattern", "url") if key in given), "")
            turn.start_tool(block["id"], block["name"], summary, json.dumps(given, indent=2))
        elif block["type"] == "tool_result":
            content = block.get("content", "")
            output = content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
            turn.end_tool(block["tool_use_id"], output, failed=bool(block.get("is_error")))

    async def _answer(self, key: str, request: Json) -> None:
        verdict = await answer_or(None, self._verdict(request), "A request of Claude Code")
        refusal: Json = {"subtype": "error", "error": "The side panel does not offer this."}
        answer = refusal if verdict is None else {"subtype": "success", "response": verdict}
        self.process.send({"type": "control_response", "response": {"request_id": key, **answer}})

    async def _verdict(self, request: Json) -> Json | None:
        """Returns the answer to a control request, or None for one that we do not support."""
        if request["subtype"] == "can_use_tool":
            given = await self._permitted(request["tool_name"], request["input"])
            denial = {"behavior": "deny", "message": "The user did not allow this."}
            return denial if given is None else {"behavior": "allow", "updatedInput": given}
        if request["subtype"] == "elicitation":
            content = await self.fill_in(request.get("message", ""), request.get("requested_schema") or {})
            return {"action": "decline"} if content is None else {"action": "accept", "content": content}
        return None

    async def _permitted(self, name: str, given: Json) -> Json | None:
        """Returns the input with which the tool may run, or None if the user refuses it."""
        if name == "AskUserQuestion":
            answers = {}
            for each in given["questions"]:
                options = [option["label"] for option in each.get("options", [])]
                answer = await self.ask(each["question"], options, multiple=bool(each.get("multiSelect")))
                if answer is None:
                    return None
                answers[each["question"]] = answer
            return given | {"answers": answers}
        return given if name.startswith(_OURS) or await self.approve(name, json.dumps(given, indent=2)) else None

    async def _control(self, subtype: str) -> Json:
        answer = await self.process.request(
            lambda key: {"type": "control_request", "request_id": key, "request": {"subtype": subtype}}
        )
        if answer["subtype"] == "error":
            raise AgentError(f"Claude Code answered: {answer.get('error')}")
        return answer.get("response") or {}

    def _records(self) -> list[Path]:
        """Returns the files of the conversation, since Claude Code has no command that deletes one."""
        config = Path(self.launch.environment.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
        session = uuid.UUID(self.session)
        places = (f"projects/*/{session}.jsonl", f"projects/*/{session}", f"*/{session}")
        return [path for place in places for path in config.glob(place)]
