"""Tools that read a page."""

import json
import re
from typing import Annotated, Literal

from pydantic import Field

from brow_use.model.errors import UsageError
from brow_use.server.arguments import MaxChars, Offset
from brow_use.server.call import REPLY_LIMIT, Call
from brow_use.server.registry import Reply, tool

_TEXT_TYPES = re.compile(r"text/|json|xml|javascript|urlencoded|^$")


@tool("browser", reads_only=True)
async def snapshot(
    call: Call,
    target: Annotated[str | None, Field(description="Only this element")] = None,
    search: Annotated[str | None, Field(description="Only lines with this text")] = None,
    urls: Annotated[bool, Field(description="Show links' URLs")] = False,
    offset: Offset = 0,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """Read the page: all its text and controls, with refs, values and states. Tables are rows; an open dialog comes
    first."""
    from brow_use.aria.excerpts import matching, paged
    from brow_use.aria.quoting import counted, quoted
    from brow_use.aria.render import render
    from brow_use.drive import looking
    from brow_use.server.replies import page_lines

    actor = await call.driver.actor()
    outcome = await looking.look(actor)
    remarks, page = call.replies.remarks(outcome), outcome.page
    if page is None:
        return "\n".join(remarks)
    if target:
        lines = render(await looking.part(actor, target), urls_from=page.url if urls else None, all_options=True)
    else:
        lines = page_lines(page, urls=urls)
        if not search:
            call.replies.remember(actor.tab, page_lines(page) if urls else lines)
    if search:
        lines, count = matching(lines, search)
        remarks.insert(0, f"{counted(count, 'line')} with {quoted(search, 80)}.")
    text = paged("\n".join(lines), offset, max_chars, ", or use search or target", taken=sum(map(len, remarks)))
    return "\n".join([text, *remarks] if lines or not search else remarks)


@tool("browser", reads_only=True)
async def get_accessibility_tree(
    call: Call, target: str | None = None, offset: Offset = 0, max_chars: MaxChars = REPLY_LIMIT
) -> str:
    """Playwright's own aria YAML, as toMatchAriaSnapshot takes it. Longer than snapshot, and without refs."""
    from brow_use.aria.excerpts import paged
    from brow_use.aria.quoting import defuse
    from brow_use.drive import looking

    return paged(defuse(await looking.aria_yaml(await call.driver.actor(), target)), offset, max_chars)


@tool("browser", reads_only=True)
async def screenshot(call: Call, target: str | None = None, full_page: bool = False) -> Reply:
    """A screenshot of the viewport, of one element or of the whole page. It is also saved in the workspace."""
    from brow_use.browser.pictures import tiles
    from brow_use.drive import looking

    picture, path = await looking.screenshot(await call.driver.actor(), target, full_page=full_page)
    shown, count = tiles(picture) if call.state.shows_images else ([], 0)
    parts = f" It is shown in {count} parts, from the top" if count > 1 else ""
    rest = (
        f"; only the first {len(shown)} are here. Use target for the rest." if len(shown) < count else "." * bool(parts)
    )
    return Reply(f"Saved to {path}.{parts}{rest}", shown)


@tool("browser")
async def picked_element(call: Call) -> Reply:
    """Session mode: the element that the user picked in Chrome (Alt+Shift+C), with its ref, locator and screenshot.
    Pins its tab."""
    from brow_use.server.picks import show_pick

    return await show_pick(call)


@tool("browser", reads_only=True)
async def get_html(call: Call, target: str | None = None, offset: Offset = 0, max_chars: MaxChars = REPLY_LIMIT) -> str:
    """The markup of the page or of one element, without the content of scripts and styles."""
    from brow_use.aria.excerpts import paged
    from brow_use.aria.quoting import defuse
    from brow_use.drive import looking

    return paged(defuse(await looking.markup(await call.driver.actor(), target)), offset, max_chars)


@tool("browser")
async def evaluate(
    call: Call,
    script: Annotated[str, Field(description="An expression or a function; with target, `element => …`")],
    target: str | None = None,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """Run JavaScript in the page and return its result. A last resort: the other tools check what they do."""
    from brow_use.aria.quoting import defuse, fenced
    from brow_use.drive import actions

    outcome = await call.driver.act(actions.Evaluate(script, target))
    remarks, result = call.replies.remarks(outcome), defuse(outcome.result)
    room = max(max_chars - sum(map(len, remarks)) - 150, max_chars // 2)
    if max_chars and len(result) > room:
        remarks.insert(0, f"Cut: {len(result) - room} more characters. Return less, or raise maxChars.")
        result = result[:room]
    return "\n".join([fenced(result), *remarks] if outcome.page or result else remarks)


@tool("browser")
async def logs(
    call: Call,
    kind: Literal["console", "network", "websocket", "actions"],
    search: str | None = None,
    limit: Annotated[int | None, Field(gt=0, description="The last so many; for network, 50 by default")] = None,
    static: Annotated[bool, Field(description="network: also scripts, styles and images")] = False,
    bodies: Annotated[bool, Field(description="network: headers and a preview of both bodies")] = False,
    clear: Annotated[bool, Field(description="Empty this log after reading")] = False,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """The browser's recent console lines, requests or WebSocket messages, or the actions taken so far."""
    from brow_use.server.log_views import LogQuery, show_log

    return await show_log(call.driver, LogQuery(kind, search, limit, static, bodies, clear), max_chars)


@tool("browser")
async def fetch(
    call: Call,
    url: str,
    method: str = "GET",
    headers: dict[str, str] | None = None,
    body: str | None = None,
    no_cookies: bool = False,
    offset: Offset = 0,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """Call an HTTP endpoint with the browser's cookies, or without them. The page stays as it is."""
    from brow_use.aria.excerpts import paged
    from brow_use.aria.quoting import defuse, plain
    from brow_use.drive import fetching
    from brow_use.drive.page_secrets import without_credentials

    answer = await fetching.fetch(
        call.driver, fetching.HttpRequest(url, method, headers or {}, body, cookies=not no_cookies)
    )
    content_type = answer.headers.get("content-type", "")
    source = plain(call.driver.masker.url(answer.url))[:300]
    head = f"HTTP {answer.status}, {plain(content_type)[:80] or 'no type'}, {len(answer.body)} bytes, from {source}"
    if not answer.body or not _TEXT_TYPES.search(content_type):
        return head
    text = await without_credentials(await call.driver.actor(), answer.text(), content_type, url=answer.url)
    return f"{head}\n{paged(defuse(text), offset, max_chars, taken=len(head))}"


@tool("browser", reads_only=True)
async def page_fingerprint(call: Call) -> str:
    """A short fingerprint of the page, for compare_fingerprint: its URL pattern and hashes of its shape, text and
    screenshot."""
    from brow_use.drive import looking

    return (await looking.fingerprint(await call.driver.actor())).model_dump_json()


@tool("pure", reads_only=True)
def compare_fingerprint(
    _call: Call,
    a: str | dict[str, object],
    b: str | dict[str, object],
    phash_threshold: Annotated[int, Field(ge=0, le=64)] = 10,
) -> str:
    """Whether two results of page_fingerprint are the same page, the same screen with other data, or different
    screens."""
    from pydantic import ValidationError

    from brow_use.identity.fingerprint import Fingerprint, compare

    try:
        one, other = (Fingerprint.model_validate_json(f if isinstance(f, str) else json.dumps(f)) for f in (a, b))
    except ValidationError:
        raise UsageError("a and b must each be a whole result of page_fingerprint.") from None
    return compare(one, other, phash_threshold)
