"""The base of agents that speak JSON-RPC, in which either side may send requests."""

from abc import abstractmethod

from brow_use.panel.agents.base import Agent
from brow_use.panel.agents.process import AgentError, answer_or
from brow_use.panel.records import Json


class RpcAgent(Agent):
    @abstractmethod
    def on_notification(self, method: str, params: Json) -> None: ...

    @abstractmethod
    async def on_request(self, method: str, params: Json) -> Json | None:
        """Returns the result of a request from the agent, or None for a method that we do not support."""

    async def call(self, method: str, params: Json, *, patient: bool = False) -> Json:
        answer = await self.process.request(
            lambda key: {"jsonrpc": "2.0", "id": key, "method": method, "params": params}, patient=patient
        )
        if error := answer.get("error"):
            raise AgentError(f"{self.about.label} answered: {error.get('message', error)}")
        return answer.get("result") or {}

    def notify(self, method: str, params: Json) -> None:
        self.process.send({"jsonrpc": "2.0", "method": method, "params": params})

    def on_message(self, message: Json) -> None:
        if "method" not in message:
            self.process.resolve(message.get("id"), message)
        elif "id" in message:
            self.process.in_background(self._answer(message))
        else:
            self.on_notification(message["method"], message.get("params") or {})

    async def _answer(self, request: Json) -> None:
        method = request["method"]
        result = await answer_or(None, self.on_request(method, request.get("params") or {}), method)
        refusal = {"error": {"code": -32601, "message": f"The side panel does not offer {method}."}}
        self.process.send(
            {"jsonrpc": "2.0", "id": request["id"], **(refusal if result is None else {"result": result})}
        )
