from playwright.async_api import async_playwright

from brow_use.browser.executable import find_browser
from brow_use.browser.switches import switches


async def test_ours_keep_the_features_that_playwright_turns_off_and_webgl():
    async with async_playwright() as playwright:
        executable = find_browser(playwright.chromium.executable_path)
        browser = await playwright.chromium.launch(executable_path=executable, args=switches(has_display=False))
        page = await browser.new_page()
        assert await page.evaluate("!!document.createElement('canvas').getContext('webgl')")
        await page.goto("chrome://version")
        given = (await page.locator("#command_line").inner_text()).split()
        await browser.close()
    lists = [set(flag.partition("=")[2].split(",")) for flag in given if flag.startswith("--disable-features=")]
    assert len(lists) > 1
    assert lists[0] < lists[-1]
