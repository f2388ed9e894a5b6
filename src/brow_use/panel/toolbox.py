"""Runs the server's tools for one chat in session mode. Each call is shown in the chat and, if need be, approved."""

import asyncio
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from brow_use.aria.quoting import quoted
from brow_use.model.app import AppsFile
from brow_use.model.errors import BrowUseError, NotFoundError, RefusedError
from brow_use.panel.approvals import ALLOW, ALLOW_TURN, DENY, Need, need, urls_in
from brow_use.panel.records import Ask, AttachedPage, ChatMessage, ToolUse
from brow_use.panel.sites import Sites, site_of
from brow_use.panel.transcript import Transcript
from brow_use.panel.wording import gist, in_full, is_all_in_gist
from brow_use.server.call import Call, State
from brow_use.server.dispatcher import Dispatcher, Result
from brow_use.server.registry import Reply, Tool
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace

if TYPE_CHECKING:
    from brow_use.browser.session import SessionBrowser
    from brow_use.drive.driver import Driver

_LEFT_OUT = ("set_mode", "browsers")
_RESULT = re.compile(r"output/(?:results|downloads|playbook)/[^\n\"'`<>]*?\.[A-Za-z]\w{0,4}(?=[\s,;:)\"'`]|\.\s|\.?$)")
_PAGE_TEXT = re.compile(r"<page>\n.*?\n</page>", re.DOTALL)
_REF = re.compile(r"@e\d+")
_GIST_LIMIT = 200


@dataclass
class Grant:
    """What the tools may do during one turn. Between turns they do nothing."""

    message: ChatMessage
    may_change: bool
    may_leave: bool = False
    """Whether the tools may go to any site without asking."""


class Toolbox(Dispatcher):
    def __init__(
        self, workspace: Workspace, transcript: Transcript, own: Iterable[Tool], title: str, dial: Callable[[], None]
    ) -> None:
        """`dial` makes the extension connect to our port at once."""
        super().__init__(State(workspace, self._make_driver))
        self.grant: Grant | None = None
        self.sites = Sites()
        # Apps are read once, so that an agent cannot name a site for the user by changing them.
        self._apps = _stored_apps(workspace)
        if current := next((app for app in self._apps.apps if app.id == self._apps.current_app_id), None):
            self.sites.add_app(current)
        self._asking_to_leave = asyncio.Lock()
        self._transcript, self._title, self._dial = transcript, title, dial
        self._calls: set[asyncio.Task[Result]] = set()
        picked = replace(self.tools["picked_element"], function=self._picked_element, reads_only=True)
        # The host asks the user itself, alike for every agent.
        kept = {name: replace(tool, needs_user=False) for name, tool in self.tools.items() if name not in _LEFT_OUT}
        self.tools = kept | {tool.name: tool for tool in (picked, *own)}

    async def call(
        self, name: str, arguments: Mapping[str, Any], progress: Callable[[int, int | None, str], None]
    ) -> Result:
        if self.grant is None:
            return _refusal("The turn has ended, so nothing was done.")
        work = asyncio.create_task(self._shown_call(self.grant, name, arguments, progress))
        self._calls.add(work)
        work.add_done_callback(self._calls.discard)
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
        return _refusal("The user stopped this call. Its outcome is unknown.") if work.cancelled() else work.result()

    async def revoke(self) -> None:
        """Withdraws the turn's grant, cancels the running calls and waits for them to end."""
        self.grant = None
        for work in self._calls:
            work.cancel()
        if under_way := [*self._calls, *self._running]:
            await asyncio.wait(under_way)

    async def attach(self, page: AttachedPage) -> None:
        """Makes the user's tab the current one. If it has closed or left the site since, its URL is opened anew."""
        async with self._browser_lock:
            browser = await self._browser()
            now = next((tab for tab in await browser.bridge.list_tabs() if tab.id == page.tab_id), None)
            if now and urlsplit(now.url)[:2] == urlsplit(page.url)[:2]:
                await browser.select(await browser.reach_by_chrome_id(page.tab_id))
                return
        opened = await super().call("tabs", {"action": "new", "url": page.url}, lambda *_: None)
        if opened.is_error:
            raise NotFoundError(f"The attached tab is gone, and its page did not open again. {opened.reply.text}")
        self._transcript.note("The attached tab has closed or left its site, so its page was opened in a new tab.")

    def resume(self) -> None:
        """Allows tabs again after the user's Cancel or Let go, since a new message asks us to go on."""
        if driver := self._state.started_driver:
            driver.pool.bridge.resume()

    async def let_go(self, tab_id: int) -> None:
        driver = self._state.started_driver
        if driver and tab_id in driver.pool.bridge.pinned:
            await driver.pool.bridge.release(tab_id)

    async def _picked_element(self, call: Call) -> Reply:
        """The element that the user picked for this message: its ref, its locator and its screenshot."""
        from brow_use.server.picks import show_pick

        if self.grant is None or self.grant.message.pick is None:
            raise NotFoundError("The user picked no element for this message. They can, with Alt+Shift+C.")
        return await show_pick(call, self.grant.message.pick)

    async def _shown_call(
        self, grant: Grant, name: str, arguments: Mapping[str, Any], progress: Callable[[int, int | None, str], None]
    ) -> Result:
        if name == "ask_user":  # The question itself is shown.
            answered = await super().call(name, arguments, progress)
            self.sites.add_named_in("" if answered.is_error else answered.reply.text)
            return answered
        summary, written = self._worded(gist(name, arguments)), self._worded(in_full(arguments))
        use = self._transcript.start_tool(ToolUse(name=name, summary=summary[:_GIST_LIMIT], arguments=written))
        try:
            says_all = len(summary) <= _GIST_LIMIT and is_all_in_gist(arguments)
            if refusal := await self._gate(grant, use, arguments, "" if says_all else written):
                use.state, result = "denied", _refusal(refusal)
            else:
                result = await super().call(name, arguments, progress)
        except BrowUseError as error:
            result = _refusal(str(error))
        use.files = [path for path in self._files(result.reply.text) if name != "replay" or "/playbook/" not in path]
        self._transcript.end_tool(use, result.reply.text, failed=result.is_error)
        return result

    async def _gate(self, grant: Grant, use: ToolUse, arguments: Mapping[str, Any], detail: str) -> str:
        """Asks for approval if need be, and returns why the call must not run, or an empty string if it may."""
        tool, brief = self._tool(use.name), grant.message.brief
        if brief and tool.name in brief.barred:
            return f"/{brief.name} does not allow {tool.name}. Nothing was done."
        if tool.kind == "browser" and tool.name not in ("schedules", "skills"):
            try:
                for url in urls_in(arguments) if tool.name != "wait_for" else ():
                    await self._ask_to_visit(url)
            except RefusedError as error:
                return str(error)
            await self._listen()
        users_tab, its_url = await self._users_tab(arguments.get("id")) if tool.name == "tabs" else ("", "")
        needed = need(tool.name, arguments, reads_only=tool.reads_only, is_users_tab=bool(users_tab))
        if needed is Need.NOTHING or (needed is Need.CHANGE and grant.may_change):
            return ""
        action = "delete, deactivate or pay, once:" if tool.name == "permit" else tool.name
        what = f"work in your tab {users_tab}" if users_tab else f"{action} {use.summary}".strip()
        options = [ALLOW, ALLOW_TURN, DENY] if needed is Need.CHANGE else [ALLOW, DENY]
        answer = await self._transcript.ask(Ask(kind="approval", text=what, detail=detail, options=options))
        grant.may_change |= answer == ALLOW_TURN
        if answer not in (ALLOW, ALLOW_TURN):
            return "The user denied this. Nothing was done; do not try another way."
        for url in (its_url, *urls_in(arguments)):  # The user has read these in the question.
            self.sites.add(url)
        return ""

    def _make_driver(self) -> "Driver":
        from brow_use.panel.asking_driver import AskingDriver

        return AskingDriver(self.workspace, self._state.masker, self._may_visit, self._ask_to_visit)

    def _may_visit(self, url: str) -> bool:
        """Tells whether a tab may go to the URL without asking. Between turns it may, since only the user acts then."""
        if self.grant is None or self.grant.may_leave or self.sites.includes(url):
            return True
        return any(app.trusts(url) and self.sites.includes(app.url) for app in self._apps.apps)

    async def _ask_to_visit(self, url: str) -> None:
        async with self._asking_to_leave:
            if self._may_visit(url):
                return
            site = site_of(url)
            question = f"go to {site}, a site that you did not attach or name"
            ask = Ask(kind="approval", text=question, detail=self._worded(url), options=[ALLOW, DENY])
            if await self._transcript.ask(ask) != ALLOW:
                raise RefusedError(f"The user denied this. Nothing was sent to {site}; do not try another way.")
            self.sites.add(url)

    async def _listen(self) -> None:
        pool = self._state.driver.pool
        if pool.mode != "session":
            await pool.set_mode("session")
            pool.bridge.project = f"Chat: {self._title}".replace("/", " ").replace("\\", " ")
        if not pool.bridge.connected:
            await pool.bridge.start()
            self._dial()

    async def _browser(self) -> "SessionBrowser":
        from brow_use.browser.session import SessionBrowser

        await self._listen()
        browser = await self._state.driver.browser()
        assert isinstance(browser, SessionBrowser)
        return browser

    async def _users_tab(self, number: object) -> tuple[str, str]:
        """Describes a tab that the chat does not hold, and gives its URL."""
        if number is None:
            return "", ""
        async with self._browser_lock:
            browser = await self._browser()
            if any(tab.id == number for tab in browser.tabs):
                return "", ""
            listed = next((tab for tab in await browser.listing() if tab.id == number), None)
        return (f'"{listed.title[:80]}" ({listed.url[:200]})', listed.url) if listed else (str(number), "")

    def _worded(self, text: str) -> str:
        """Returns the text with each ref described and its secrets masked."""
        driver = self._state.started_driver
        tabs = driver.pool.in_use.tabs if driver and driver.pool.in_use else []

        def named(ref: re.Match[str]) -> str:
            held = next(filter(None, (tab.refs.get(ref[0]) for tab in tabs)), None)
            return f"{held.role} {quoted(held.name, 80)}" if held and held.name else ref[0]

        return self._state.masker.text(_REF.sub(named, text)).encode("utf-8", "replace").decode()

    def _files(self, reply: str) -> list[str]:
        named = dict.fromkeys(_RESULT.findall(_PAGE_TEXT.sub("", reply)))
        return [path for path in named if ".." not in path and (self._state.workspace.root / path).is_file()]


def _stored_apps(workspace: Workspace) -> AppsFile:
    """Reads apps.json, and ignores a damaged one, which the first tool that needs it reports."""
    try:
        return Apps(workspace).read()
    except BrowUseError:
        return AppsFile()


def _refusal(text: str) -> Result:
    return Result(Reply(text), is_error=True)
