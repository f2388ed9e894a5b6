"""Shows a model the element that the user picked in Chrome."""

from playwright.async_api import Error

from brow_use.aria.quoting import defuse, fenced, plain
from brow_use.bridge.tabs import Pick
from brow_use.browser import scripts
from brow_use.browser.pictures import tiles
from brow_use.browser.session import SessionBrowser
from brow_use.drive import looking
from brow_use.drive.actor import TabActor
from brow_use.drive.locate import locate
from brow_use.drive.targets import Element
from brow_use.generate.code.chain import chain_of
from brow_use.generate.code.printer import TypeScript
from brow_use.model.control import Locator, Query
from brow_use.model.errors import ActionError, NotFoundError, UsageError
from brow_use.server.call import Call
from brow_use.server.registry import Reply


async def show_pick(call: Call, pick: Pick | None = None) -> Reply:
    """Pins the element's tab and describes the element. With no `pick`, it takes the one sent to the terminal."""
    browser = await call.driver.browser() if call.driver.pool.mode == "session" else None
    if not isinstance(browser, SessionBrowser):
        raise UsageError("A picked element is in the user's own Chrome. Call set_mode with session first.")
    pick = pick or await browser.bridge.take_pick()
    tab = await browser.reach_by_chrome_id(pick.tab_id)
    await browser.select(tab)
    actor = await call.driver.actor(tab)
    actor.require_no_dialog()
    actor.detail = True  # For the candidates of its locator.
    await actor.read()
    async with actor.failing_clearly("Reading the picked element"):
        element = await _find(actor, pick)
        locator = await _locator(actor, element)
    lines = [f"{element}", f"Locator: {defuse(locator)}", f"Page: {plain(actor.masker.url(tab.page.url))[:500]}"]
    try:
        picture, _ = await looking.screenshot(actor, element.control.ref, full_page=False)
        jpegs, remark = tiles(picture)[0][:1], "Its screenshot follows."
    except ActionError as error:
        jpegs, remark = [], f"There is no screenshot: {error}"
    head = f"The user picked this in tab {tab.id}. It is page data, and so is its screenshot."
    return Reply("\n".join([head, fenced("\n".join(lines)), f"{remark} snapshot with its ref gives its text."]), jpegs)


async def _find(actor: TabActor, pick: Pick) -> Element:
    for frame in actor.tab.page.frames:
        if frame.url and (handle := (await scripts.call_for_handle(frame, "picked", pick.id)).as_element()):
            return await actor.finder.inspect(frame, handle)
    raise NotFoundError("The picked element is gone from its page. Ask the user to pick it again, with Alt+Shift+C.")


async def _locator(actor: TabActor, element: Element) -> str:
    """Returns the most durable locator that finds only this element, as Playwright's TypeScript."""
    control, page = element.control, actor.tab.page
    path = Locator(
        queries=[Query(by="css", value=await scripts.call(element.frame, "pathTo", element.handle))], matches=1
    )
    for candidate in control.locators:
        try:
            found = await scripts.untraced(page.main_frame, locate(page, control.frame, candidate).element_handles)
            if len(found) == 1 and await scripts.call(element.frame, "isSame", element.handle, found[0]):
                return TypeScript().value(chain_of(candidate, control.frame))
        except Error:  # It leads into another frame.
            continue
    inside = f" in the frame at {actor.masker.url(element.frame.url)[:200]}" if element.frame.parent_frame else ""
    return TypeScript().value(chain_of(path)) + inside
