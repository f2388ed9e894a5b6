"""Drives Codex over its app-server."""

import asyncio
import json

from brow_use import __version__
from brow_use.panel.agents.base import INSTRUCTIONS, SERVER, TOOL_SECONDS, AgentInfo, Model, Turn
from brow_use.panel.agents.process import AgentError
from brow_use.panel.agents.rpc import RpcAgent
from brow_use.panel.records import Json

_OTHER_FEATURES = (
    "shell_tool unified_exec view_image multi_agent multi_agent_v2 apps plugins tool_suggest image_generation "
    "browser_use computer_use goals sleep_tool memories skill_mcp_dependency_install"
).split()
_OWN_TOOLS = {"commandExecution": "shell", "fileChange": "apply_patch", "webSearch": "web_search"}


class Codex(RpcAgent):
    about = AgentInfo(
        label="Codex",
        command="codex",
        package="@openai/codex",
        sign_in="`codex login`",
        browser_only="Codex cannot be limited fully: it keeps apply_patch, which a read-only sandbox makes fail, and a "
        "JavaScript runner that reaches only its tools. Your own hooks still run, and AGENTS.md is still read.",
        full_access="Codex also gets its shell, your files and your MCP servers, under your own sandbox rules.",
    )
    _turn_id: asyncio.Future[str] | None = None
    _streamed = False

    async def start(self) -> None:
        await self._connect()
        account = await self.call("account/read", {})
        if account.get("requiresOpenaiAuth") and not account.get("account"):
            raise AgentError("Codex is not logged in")
        launch = self.launch
        ours = {
            "command": launch.server[0],
            "args": launch.server[1:],
            "enabled": True,
            "required": True,
            "startup_timeout_sec": 60,
            "tool_timeout_sec": TOOL_SECONDS,
            "default_tools_approval_mode": "approve",  # The host asks.
            "omit_tools_from": ["deferred"],  # Otherwise the model has to search for them.
        }
        config: Json = {"mcp_servers": {SERVER: ours}}
        # No `cwd`: given one, Codex may write it into the user's config as trusted. It runs in the workspace anyway.
        params: Json = {"developerInstructions": INSTRUCTIONS, "config": config}
        own = (await self.call("config/read", {"cwd": str(launch.workspace)}))["config"]
        if self.is_limited:
            config["mcp_servers"] = {name: {"enabled": False} for name in own.get("mcp_servers") or {}} | {SERVER: ours}
            config |= {f"features.{name}": False for name in _OTHER_FEATURES}
            config |= {"web_search": "disabled", "agents.enabled": False}
            params |= {"sandbox": "read-only", "approvalPolicy": "never"}
        else:
            params |= {
                "sandbox": own.get("sandbox_mode") or "workspace-write",
                "approvalPolicy": own.get("approval_policy") or "on-request",
            }
        params |= {"model": launch.settings.model or None}
        self.session = (await self._thread(params))["thread"]["id"]

    async def models(self) -> list[Model]:
        await self._connect()
        found, cursor = [], None
        while True:
            page = await self.call("model/list", {"cursor": cursor})
            for entry in page["data"]:
                model = Model(
                    id=entry["model"],
                    label=entry["displayName"],
                    efforts=[option["reasoningEffort"] for option in entry["supportedReasoningEfforts"]],
                    tiers=[tier["id"] for tier in entry.get("serviceTiers", [])],
                )
                found.append(model)
                if entry.get("isDefault"):
                    found.insert(0, model.model_copy(update={"id": "", "label": "Default"}))
            if not (cursor := page.get("nextCursor")):
                return found

    async def forget(self) -> None:
        await self._connect()
        try:
            await self.call("thread/delete", {"threadId": self.session})
        except AgentError as error:
            if not _is_unknown(error):
                raise

    async def deliver(self, turn: Turn) -> None:
        chosen = self.launch.settings
        self._turn_id = turn_id = asyncio.get_running_loop().create_future()
        given = [
            {"type": "text", "text": turn.text},
            *({"type": "localImage", "path": str(p.path)} for p in turn.pictures),
        ]
        params = {"input": given, "effort": chosen.effort or None, "serviceTierForTurn": chosen.tier or None}
        await self.call("turn/start", {"threadId": self.session, **params})
        turn.confirm()
        await self.process.unless_ended(turn_id)

    async def cancel(self) -> None:
        if self._turn_id:
            turn_id = await self.process.unless_ended(self._turn_id)
            await self.call("turn/interrupt", {"threadId": self.session, "turnId": turn_id})

    def on_notification(self, method: str, params: Json) -> None:
        turn = self.turn
        if turn is None or params.get("threadId") != self.session:
            return
        if method in ("turn/started", "turn/completed") and self._turn_id and not self._turn_id.done():
            self._turn_id.set_result(params["turn"]["id"])
        match method:
            case "item/agentMessage/delta":
                self._streamed = True
                turn.transcript.say(params["delta"])
            case "item/started" | "item/completed":
                self._on_item(turn, params["item"], done=method == "item/completed")
            case "error" if params.get("willRetry"):
                turn.note_retry(params["error"]["message"])
            case "turn/completed":
                failed = params["turn"]["status"] == "failed"
                self.finish((params["turn"].get("error") or {}).get("message", "the turn failed") if failed else "")

    async def on_request(self, method: str, params: Json) -> Json | None:
        match method:
            case "item/commandExecution/requestApproval" | "item/fileChange/requestApproval":
                use = self.turn.tools.get(params["itemId"]) if self.turn else None
                tool, unknown = ("apply_patch", "files") if "fileChange" in method else ("shell", "command")
                subject = params.get("command") or (use and use.summary) or f"(Codex did not say which {unknown})"
                detail = "\n".join(filter(None, [params.get("reason"), use.arguments if use else ""]))
                return {"decision": "accept" if await self.approve(f"{tool} {subject}", detail) else "decline"}
            case "item/permissions/requestApproval":
                wanted = {key: value for key, value in params["permissions"].items() if value}
                granted = await self.approve("widen its sandbox", json.dumps(wanted, indent=2))
                return {"permissions": wanted if granted else {}, "scope": "turn"}
            case "item/tool/requestUserInput":
                answers = {}
                for each in params["questions"]:
                    answer = await self.ask(each["question"], [option["label"] for option in each.get("options") or []])
                    answers[each["id"]] = {"answers": [answer] if answer else []}
                return {"answers": answers}
            case "mcpServer/elicitation/request":
                content = await self.fill_in(params.get("message", ""), params.get("requestedSchema") or {})
                return {"action": "decline" if content is None else "accept", "content": content}
        return None

    def _on_item(self, turn: Turn, item: Json, *, done: bool) -> None:
        kind = item["type"]
        if kind == "agentMessage" and done:
            turn.transcript.say("" if self._streamed else item["text"])
            for question in item.get("questions") or []:
                if question["title"] not in item["text"]:
                    turn.transcript.say("\n- ".join([f"\n\n{question['title']}", *(question.get("options") or [])]))
            turn.transcript.end_text()
            self._streamed = False
        elif kind in _OWN_TOOLS or (kind == "mcpToolCall" and item["server"] != SERVER):
            if done:
                output = item.get("aggregatedOutput") or json.dumps(item.get("result") or item.get("error") or "")
                turn.end_tool(item["id"], output.strip('"'), failed=item.get("status") in ("failed", "declined"))
                return
            changes = item.get("changes") or []
            summary = item.get("command") or item.get("query") or ", ".join(change["path"] for change in changes)
            arguments = json.dumps(item["arguments"], indent=2) if "arguments" in item else ""
            name = _OWN_TOOLS.get(kind) or f"{item['server']}.{item['tool']}"
            turn.start_tool(item["id"], name, summary, arguments or "\n".join(change["diff"] for change in changes))

    async def _connect(self) -> None:
        await self.spawn("app-server")
        client = {"name": "brow-use", "title": "brow-use", "version": __version__}
        await self.call("initialize", {"clientInfo": client, "capabilities": {"experimentalApi": True}})
        self.notify("initialized", {})

    async def _thread(self, params: Json) -> Json:
        try:
            if self.session:
                return await self.call("thread/resume", {"threadId": self.session, "excludeTurns": True, **params})
        except AgentError as error:
            if not _is_unknown(error):
                raise
            self.has_forgotten = True
        return await self.call("thread/start", params)


def _is_unknown(error: AgentError) -> bool:
    """Tells whether Codex does not know the thread. It stores one only after its first turn."""
    return "no rollout found" in str(error) or "not found" in str(error)
