"""An agent that speaks JSON-RPC, in which either side may ask."""

import logging
from abc import abstractmethod

from brow_use.panel.agents.base import Agent
from brow_use.panel.agents.process import AgentError
from brow_use.panel.records import Json

_log = logging.getLogger(__name__)


class RpcAgent(Agent):
    @abstractmethod
    def on_notification(self, method: str, params: Json) -> None: ...

    @abstractmethod
    async def on_request(self, method: str, params: Json) -> Json | None:
        """The result, or None for a method that we do not offer."""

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
        try:
            result = await self.on_request(request["method"], request.get("params") or {})
        except Exception:  # An agent that gets no answer waits for ever.
            _log.exception("%s was not understood", request["method"])
            result = None
        refusal = {"error": {"code": -32601, "message": f"The side panel does not offer {request['method']}."}}
        self.process.send(
            {"jsonrpc": "2.0", "id": request["id"], **(refusal if result is None else {"result": result})}
        )
