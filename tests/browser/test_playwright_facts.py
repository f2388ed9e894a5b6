"""What we rely on in Playwright and it does not promise. When one of these fails after an upgrade, look there."""

import zipfile

import pytest
from playwright.async_api import Error, async_playwright

from brow_use.browser import scripts
from brow_use.browser.executable import find_browser
from brow_use.browser.launch import first_line


@pytest.fixture(scope="module")
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(playwright.chromium.executable_path))
        yield await browser.new_page()
        await browser.close()


async def test_an_untraced_call_stays_out_of_the_trace(page, tmp_path):
    await page.context.tracing.start()
    await page.evaluate("'the user asked'")
    assert await scripts.untraced(page.main_frame, lambda: page.evaluate("'our own'")) == "our own"
    await page.context.tracing.stop(path=tmp_path / "trace.zip")
    with zipfile.ZipFile(tmp_path / "trace.zip") as trace:
        events = trace.read("trace.trace").decode()
    assert "the user asked" in events
    assert "our own" not in events


async def test_our_scripts_reach_a_page_that_was_loaded_before_them_and_leave_no_trace(page):
    await page.set_content("<h1>Early</h1><script>window.before = [fetch, setTimeout, Worker]</script>")
    assert "Early" in await scripts.call_raw(page.main_frame, "look", {})
    await scripts.call(page.main_frame, "uninstall")
    assert await page.evaluate("[fetch, setTimeout, Worker].every((now, index) => now === before[index])")


async def test_the_aria_snapshot_shows_passwords(page):
    await page.set_content("<input type=password aria-label=Word value=hunter2>")
    assert await page.locator("body").aria_snapshot() == '- textbox "Word": hunter2'


async def test_errors_have_the_words_by_which_we_tell_them_apart(page):
    await page.set_content("<button>Go</button><div style='position:fixed;inset:0'></div>")
    button = await page.query_selector("button")
    with pytest.raises(Error, match="Unknown key") as raised:
        await page.keyboard.press("Banana")
    assert first_line(raised.value) == 'Unknown key: "Banana"'
    await button.evaluate("element => element.remove()")
    with pytest.raises(Error, match="not attached to the DOM"):
        await button.click()
    with pytest.raises(Error, match="context was destroyed"):
        await page.evaluate("new Promise(() => location.reload())")


@pytest.mark.parametrize(("is_muted", "sent"), [(False, ["/farewell"]), (True, [])])
async def test_opening_a_document_anew_drops_its_parting_handlers(page, site, is_muted, sent):
    """The extension closes a guarded tab in this way."""
    page = await page.context.browser.new_page()
    await page.goto(site.page("<script>onpagehide = () => navigator.sendBeacon('/farewell')</script>"))
    if is_muted:
        await page.evaluate("void Document.prototype.open.call(document)")
    await page.goto(site.page("<h1>Next</h1>", "/next"))
    await page.evaluate("fetch('/later').then(() => {})")
    if sent:
        site.wait_for("/farewell")
    assert site.hits("/farewell") == sent
