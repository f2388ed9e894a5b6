import pytest

from tests.support.trace_viewer import quiet_browser


@pytest.fixture(scope="module")
async def chromium():
    async with quiet_browser() as browser:
        yield browser


@pytest.fixture
async def page(chromium):
    """Offline. The test fails if the page logs an error, opens a dialog or asks for anything but a file."""
    context = await chromium.new_context(offline=True, viewport={"width": 1440, "height": 900})
    opened, faults = await context.new_page(), []
    opened.on("pageerror", lambda error: faults.append(str(error)))
    opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
    opened.on("dialog", lambda dialog: faults.append(dialog.message))
    opened.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield opened
    await context.close()
    assert faults == []
