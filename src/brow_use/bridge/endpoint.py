"""A DevTools endpoint for Playwright, which shows it only the tabs that we hold.

An extension can debug tabs but not the browser, so the browser's own commands are answered or translated here.
"""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from brow_use.bridge.connection import ConnectionLostError, ExtensionConnection, Outcome
from brow_use.bridge.listener import Json, post
from brow_use.bridge.sessions import CdpSessions, Session, Target
from brow_use.model.errors import BrowUseError, NotFoundError, RefusedError

Reply = Callable[[Outcome], None]

_CONTEXT_ID = "session"
_FAILED, _NO_SESSION = -32000, -32001
_EVALUATIONS = ("Runtime.evaluate", "Runtime.callFunctionOn")
_AFTER_FRAME_TREE = ("Runtime.", "Log.", "Page.lifecycleEvent")


class Chrome(Protocol):
    """What the endpoint needs of the bridge."""

    guard_pinned: bool
    shelter: str

    @property
    def targets(self) -> Mapping[int, Target]: ...

    def require_connection(self) -> ExtensionConnection: ...

    def require_consent(self) -> None: ...


class Endpoint:
    """Serves one connection from Playwright."""

    def __init__(self, socket: ServerConnection, chrome: Chrome) -> None:
        self.guard: Json | None = None
        """What the extension is to intercept, kept so that it can be asked again after a drop."""
        self._socket = socket
        self._chrome = chrome
        self._sessions = CdpSessions()
        self._guard_session = ""
        self._attaching = False

    async def run(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self._socket:
                self._handle(json.loads(text))

    def tab_attached(self, target: Target) -> None:
        if not self._attaching:
            return
        session = self._sessions.add(Session(self._sessions.new_id(), "page", "", target.tab_id, target.target_id))
        params = {"sessionId": session.id, "targetInfo": self._describe(target), "waitingForDebugger": False}
        self._emit("", "Target.attachedToTarget", params)

    def tab_detached(self, tab_id: int) -> None:
        for session in self._sessions.of_tab(tab_id):
            if session.kind == "extra" or not session.child:
                self._end(session)

    def tab_event(self, tab_id: int, child: str, method: str, params: Json) -> None:
        for session in self._sessions.of_tab(tab_id):
            if session.child != child or (session.kind == "extra" and _domain(method) not in session.domains):
                continue
            if method == "Target.attachedToTarget":
                new, target_id = params["sessionId"], params["targetInfo"]["targetId"]
                self._sessions.add(Session(new, "page", session.id, tab_id, target_id, child=new))
            elif method == "Target.detachedFromTarget":
                self._sessions.remove(params["sessionId"])
            if session.early is not None and method.startswith(_AFTER_FRAME_TREE):
                session.early.append((method, params))
            else:
                self._emit(session.id, method, params)

    def request_paused(self, params: Json) -> None:
        self._emit(self._guard_session, "Fetch.requestPaused", params)

    def _handle(self, message: Json) -> None:
        session_id, method, params = message.get("sessionId", ""), message["method"], message.get("params") or {}
        address = {"id": message["id"]} | ({"sessionId": session_id} if session_id else {})

        def reply(outcome: Outcome) -> None:
            post(self._socket, address | _answer(method, outcome))

        session = self._sessions.get(session_id)
        if session is None:
            post(self._socket, address | {"error": {"code": _NO_SESSION, "message": "Session not found."}})
            return
        try:
            if session.kind == "browser":
                self._browser_command(session, method, params, reply)
            else:
                self._tab_command(session, method, params, reply)
        except BrowUseError as error:
            reply(error)

    def _tab_command(self, session: Session, method: str, params: Json, reply: Reply) -> None:
        if method == "Target.getTargetInfo":
            reply({"targetInfo": self._describe(self._chrome.targets[session.tab_id])})
        elif session.kind == "extra" and method.endswith((".disable", ".runIfWaitingForDebugger")):
            # Playwright's own session needs the domain still.
            session.domains.discard(_domain(method))
            reply({})
        else:
            if method.endswith(".enable"):
                session.domains.add(_domain(method))
            if method == "Page.getFrameTree" and session.early is None:
                reply = self._before_events(session, reply)
            command = {"tabId": session.tab_id, "session": session.child, "method": method, "params": params}
            self._chrome.require_connection().send("command", command, reply)

    def _before_events(self, session: Session, reply: Reply) -> Reply:
        """Returns a reply function that holds back the session's events until the frame tree has been answered.

        An extension gets events and answers by separate routes, so events may overtake an answer. Playwright listens
        only once it has the frame tree, and would wait for ever for a context that it missed.
        """
        early = session.early = []

        def answered(outcome: Outcome) -> None:
            reply(outcome)
            session.early = None
            for method, params in early:
                self._emit(session.id, method, params)

        return answered

    def _browser_command(self, session: Session, method: str, params: Json, reply: Reply) -> None:
        connection = self._chrome.require_connection
        match method:
            case "Browser.getVersion":
                reply(_version(connection().versions.user_agent))
            case "Target.setAutoAttach":
                self._show_tabs()
                reply({})
            case "Target.getTargetInfo" if "targetId" in params:
                page = self._page(params["targetId"])
                reply({"targetInfo": self._describe(self._chrome.targets[page.tab_id])})
            case "Target.getTargetInfo":
                reply({"targetInfo": {"targetId": "browser", "type": "browser", "title": "", "url": ""}})
            case "Runtime.runIfWaitingForDebugger":
                reply({})
            case "Target.attachToBrowserTarget":
                reply({"sessionId": self._sessions.add(Session(self._sessions.new_id(), "browser", session.id)).id})
            case "Target.attachToTarget":
                page = self._page(params["targetId"])
                extra = Session(self._sessions.new_id(), "extra", session.id, page.tab_id, page.target_id, page.child)
                reply({"sessionId": self._sessions.add(extra).id})
            case "Target.detachFromTarget":
                self._detach(params["sessionId"], reply)
            case "Target.createTarget":
                self._open_tab(reply)
            case "Target.closeTarget":
                connection().send("closeTab", {"tabId": self._page(params["targetId"]).tab_id}, reply)
            case "Storage.getCookies":
                connection().send("readCookies", {}, reply)
            case "Storage.setCookies":
                connection().send("writeCookies", {"cookies": params["cookies"]}, reply)
            case "Fetch.enable":
                self._start_guard(session, params, reply)
            case "Fetch.disable":
                self._end_guard(session, reply)
            case _ if _domain(method) == "Fetch":
                connection().send("decide", {"method": method, "params": params}, reply)
            case _:
                raise RefusedError(
                    f"{method} is refused in session mode: it reaches beyond our tabs. Use the managed browser for it."
                )

    def _show_tabs(self) -> None:
        if not self._attaching:
            self._attaching = True
            for target in self._chrome.targets.values():
                self.tab_attached(target)

    def _open_tab(self, reply: Reply) -> None:
        def opened(outcome: Outcome) -> None:
            if isinstance(outcome, BrowUseError):
                reply(outcome)
            else:
                reply({"targetId": self._chrome.targets[outcome["tabId"]].target_id})

        self._chrome.require_consent()
        self._chrome.require_connection().send("openTab", {}, opened)

    def _start_guard(self, session: Session, params: Json, reply: Reply) -> None:
        if self.guard and self._guard_session != session.id:
            raise RefusedError("Another session intercepts requests already. Send Fetch.disable on that one first.")
        connection = self._chrome.require_connection()
        self._guard_session = session.id
        patterns = params.get("patterns", [{"urlPattern": "*"}])
        self.guard = {"patterns": patterns, "pinned": self._chrome.guard_pinned, "shelter": self._chrome.shelter}
        connection.send("guard", self.guard, reply)

    def _end_guard(self, session: Session, reply: Reply) -> None:
        if self.guard and self._guard_session == session.id:
            self.guard = None
            # An extension that has lost us has ended the guard by itself.
            with suppress(BrowUseError):
                self._chrome.require_connection().send("unguard", {}, lambda _: reply({}))
                return
        reply({})

    def _detach(self, session_id: str, reply: Reply) -> None:
        session = self._sessions.get(session_id)
        if session is None or session.kind == "page" or not session.id:
            raise NotFoundError("No session with given id")

        def unguarded(outcome: Outcome) -> None:
            self._end(session)
            reply(outcome)

        self._end_guard(session, unguarded)

    def _end(self, session: Session) -> None:
        self._sessions.remove(session.id)
        target = {"targetId": session.target_id} if session.kind == "page" else {}
        self._emit(session.parent, "Target.detachedFromTarget", {"sessionId": session.id} | target)

    def _page(self, target_id: str) -> Session:
        if session := self._sessions.of_target(target_id):
            return session
        raise RefusedError(f"Target {target_id} is not one of our tabs. Pin its tab first.")

    def _describe(self, target: Target) -> Json:
        opener = self._chrome.targets.get(target.opener_id or 0)
        return {
            "type": "page",
            "targetId": target.target_id,
            "tabId": target.tab_id,
            "title": target.title,
            "url": target.url,
            "attached": True,
            "browserContextId": _CONTEXT_ID,
        } | ({"openerId": opener.target_id} if opener else {})

    def _emit(self, session_id: str, method: str, params: Json) -> None:
        post(self._socket, {"method": method, "params": params} | ({"sessionId": session_id} if session_id else {}))


def _answer(method: str, outcome: Outcome) -> Json:
    if not isinstance(outcome, BrowUseError):
        return {"result": outcome}
    if isinstance(outcome, ConnectionLostError | RefusedError) and method in _EVALUATIONS:
        # Playwright would take an error here for a navigation, and say so. It passes on what a script throws.
        details = {"exceptionId": 0, "text": str(outcome), "lineNumber": 0, "columnNumber": 0}
        return {"result": {"result": {"type": "undefined"}, "exceptionDetails": details}}
    return {"error": {"code": _FAILED, "message": str(outcome)}}


def _version(user_agent: str) -> Json:
    found = re.search(r"Chrome/[\d.]+", user_agent)
    product = found[0] if found else "Chrome/0"
    return {"protocolVersion": "1.3", "product": product, "revision": "", "userAgent": user_agent, "jsVersion": ""}


def _domain(method: str) -> str:
    return method.partition(".")[0]
