"""The extension's popup, opened as a tab."""

from brow_use.bridge.tabs import DetachReason
from tests.support.user_chrome import EXTENSION, until

INSTALL = "() => { globalThis[Symbol.for('brow-use')] = {uninstall() { globalThis.gone = true }} }"


async def test_it_shows_who_holds_which_tab_and_lets_go(chrome, bridge, driver, site):
    tab_id, page = await driver.pin(site.add("/", "<title>Orders <b>7</b></title>"))
    await page.evaluate(INSTALL)
    popup = await chrome.open_tab(f"{EXTENSION}/popup/popup.html")

    async def shows(*words):
        text = await chrome.evaluate(popup, "document.body.innerText")
        return all(word in text for word in words)

    await until(lambda: shows("Connected", "Paired", "shop", "Orders <b>7</b>", "Pinned"))
    await chrome.evaluate(popup, "document.querySelector('button').click()")

    await until(lambda: driver.detached)
    assert driver.detached == {tab_id: DetachReason.LET_GO}
    assert bridge.pinned == set()
    assert await chrome.evaluate(tab_id, "gone")
    await bridge.close()
    await until(lambda: shows("Not connected", "/bu:use-session"))
