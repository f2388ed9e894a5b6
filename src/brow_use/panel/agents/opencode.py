"""Drives OpenCode over the Agent Client Protocol."""

import json
import re

from brow_use import __version__
from brow_use.panel.agents.base import INSTRUCTIONS, SERVER, TOOL_SECONDS, AgentInfo, Model, Turn
from brow_use.panel.agents.process import AgentError
from brow_use.panel.agents.rpc import RpcAgent
from brow_use.panel.records import Json

_AGENT = "brow-use"
_MODEL = re.compile(r"^(\S+/\S+)\n(\{\n.*?^\})", re.MULTILINE | re.DOTALL)
_STOP_REASONS = {
    "end_turn": "",
    "cancelled": "",
    "max_tokens": "the answer reached the model's limit of tokens",
    "max_turn_requests": "the turn reached its limit of requests to the model",
    "refusal": "the model refused to go on",
}


class OpenCode(RpcAgent):
    about = AgentInfo(
        label="OpenCode",
        command="opencode",
        package="opencode-ai",
        sign_in="`opencode auth login`",
        browser_only="Your own plugins and MCP servers still start, though their tools are not offered. "
        "AGENTS.md is still read.",
        full_access="OpenCode also gets its shell, your files and your MCP servers. Unless your own rules say "
        "otherwise, it uses them without asking.",
    )

    async def start(self) -> None:
        launch, chosen = self.launch, self.launch.settings
        await self.spawn("acp", OPENCODE_CONFIG_CONTENT=json.dumps(self._config()))
        client = {"name": "brow-use", "version": __version__}
        await self.call("initialize", {"protocolVersion": 1, "clientCapabilities": {}, "clientInfo": client})
        place = {"cwd": str(launch.workspace), "mcpServers": []}
        if self.session:
            await self.call("session/resume", {"sessionId": self.session, **place})
        else:
            self.session = (await self.call("session/new", place))["sessionId"]
        for option, value in (("mode", _AGENT), ("model", chosen.model), ("effort", chosen.effort)):
            if value:
                await self.call(
                    "session/set_config_option", {"sessionId": self.session, "configId": option, "value": value}
                )

    async def models(self) -> list[Model]:
        await self.spawn("models", "--verbose")
        described = [(name, json.loads(text)) for name, text in _MODEL.findall(await self.process.output())]
        return [
            Model(
                id=name,
                label=f"{facts.get('name', name)} ({name.partition('/')[0]})",
                efforts=list(facts.get("variants") or ()),
            )
            for name, facts in described
        ]

    async def forget(self) -> None:
        await self.spawn("session", "delete", self.session)
        await self.process.output()

    async def deliver(self, turn: Turn) -> None:
        images = [{"type": "image", "mimeType": p.media_type, "data": p.base64} for p in turn.pictures]
        prompt = [{"type": "text", "text": turn.text}, *images]
        result = await self.call("session/prompt", {"sessionId": self.session, "prompt": prompt}, patient=True)
        turn.confirm()
        reason = result.get("stopReason", "end_turn")
        self.finish(_STOP_REASONS.get(reason, f"it stopped with the reason {reason}"))

    async def cancel(self) -> None:
        self.notify("session/cancel", {"sessionId": self.session})

    def on_notification(self, method: str, params: Json) -> None:
        turn, update = self.turn, params.get("update", {})
        if turn is None or method != "session/update" or params.get("sessionId") != self.session:
            return
        kind = update["sessionUpdate"]
        if kind.startswith(("agent_", "tool_call")):
            turn.confirm()
        if kind == "agent_message_chunk":
            turn.transcript.say(update["content"].get("text", ""))
        elif kind == "tool_call" and not update["title"].startswith(f"{SERVER}_"):
            turn.start_tool(update["toolCallId"], update["title"], "", "")
        elif kind == "tool_call_update" and (use := turn.tools.get(update["toolCallId"])):
            if given := update.get("rawInput"):
                use.summary, use.arguments = str(update.get("title") or "")[:200], json.dumps(given, indent=2)
            if update.get("status") in ("completed", "failed"):
                output = "\n".join(part.get("content", {}).get("text", "") for part in update.get("content") or [])
                turn.end_tool(update["toolCallId"], output, failed=update["status"] == "failed")

    async def on_request(self, method: str, params: Json) -> Json | None:
        if method != "session/request_permission":
            return None
        call = params["toolCall"]
        allowed = await self.approve(call.get("title", "use a tool"), json.dumps(call.get("rawInput", {}), indent=2))
        wanted = "allow_once" if allowed else "reject_once"
        option = next((option["optionId"] for option in params["options"] if option["kind"] == wanted), None)
        return {"outcome": {"outcome": "selected", "optionId": option} if option else {"outcome": "cancelled"}}

    def _config(self) -> Json:
        """Returns the config to lay over the user's. It defines an agent, as only an agent's rules outrank theirs."""
        try:
            given: Json = json.loads(self.launch.environment.get("OPENCODE_CONFIG_CONTENT") or "{}")
        except ValueError:
            raise AgentError("The variable OPENCODE_CONFIG_CONTENT holds no JSON") from None
        rules = ({"*": "deny"} if self.is_limited else {}) | {f"{SERVER}_*": "allow"}
        server = {"type": "local", "command": self.launch.server, "enabled": True, "timeout": TOOL_SECONDS * 1000}
        return given | {
            "default_agent": _AGENT,
            "agent": given.get("agent", {})
            | {_AGENT: {"mode": "primary", "prompt": INSTRUCTIONS, "permission": rules}},
            "mcp": given.get("mcp", {}) | {SERVER: server},
        }
