"""Dialogs, tabs, downloads, uploads and addresses."""

import re
import socket

import pytest

from tests.support.site import Answer
from tests.support.tools import ref

CSV = Answer("a,b\n1,2\n", content_type="text/csv", headers={"Content-Disposition": "attachment; filename=report.csv"})


async def test_a_dialog_comes_back_with_its_text_and_blocks_until_answered(tools, show):
    await show("<button onclick=\"this.after('Hello ' + prompt('Your name?', 'Ada'))\">Ask</button>")
    assert 'A dialog is open: prompt "Your name?", filled with "Ada"' in await tools.click(target="button")
    assert "handle_dialog" in await tools.fails("click", target="button")
    assert "Your name?" in await tools.snapshot()
    assert "Hello Bob" in await tools.handle_dialog(accept=True, text="Bob")
    await tools.click(target="button")
    assert "Hello null" in await tools.handle_dialog(accept=False)
    assert "No dialog" in await tools.fails("handle_dialog", accept=True)


async def test_dialogs_on_load_after_a_timer_and_in_a_row(tools, show):
    script = "alert('First'); onclick = () => setTimeout(() => { alert('Second'); alert('Third') }, 50)"
    assert '"First"' in await show(f"<button>Go</button><script>{script}</script>")
    assert 'button "Go"' in await tools.handle_dialog(accept=True)
    assert '"Second"' in await tools.click(target="button")
    assert '"Third"' in await tools.handle_dialog(accept=True)
    assert "dialog" not in await tools.handle_dialog(accept=True)


async def test_leaving_a_page_that_objects_asks_first(tools, show, site):
    site["/next"] = "<h1>Next page</h1>"
    await show("<button onclick='onbeforeunload = (e) => e.preventDefault()'>Edit</button>")
    await tools.click(target="button")
    assert "beforeunload" in await tools.navigate(url="/next")
    assert "Next page" in await tools.handle_dialog(accept=True)


@pytest.mark.parametrize(
    "opener",
    [
        "<a id=go href=/other target=_blank>Go</a>",
        "<p id=go onclick=\"setTimeout(() => window.open('/other'), 200)\">Go",
        "<form id=f action=/other target=_blank><input name=submit hidden></form>"
        "<p id=go onclick=HTMLFormElement.prototype.submit.call(f)>Go",
    ],
    ids=["link", "late", "a form sent by a script"],
)
async def test_a_new_tab_is_reported_and_can_be_used(tools, show, site, opener):
    site["/other"] = "<h1>Other</h1><button onclick=window.close()>Done</button>"
    await show(opener)
    number = int(re.search(rf"New tab (\d+) opened: {site.url}/other", await tools.click(target="#go"))[1])
    reply = await tools.tabs(action="select", id=number)
    assert f"* {number}: Test — {site.url}/other" in await tools.tabs()
    assert f"Tab {number} closed" in await tools.click(target=ref(reply, 'button "Done"'))
    assert '"Go"' in await tools.snapshot()
    assert f"There is no tab {number}" in await tools.fails("tabs", action="select", id=number)


async def test_a_tab_that_opens_after_the_reply_is_reported_by_the_next(tools, show, site):
    site["/other"] = "<h1>Other</h1><script>opener.document.body.append('Opened')</script>"
    await show("<button onclick=\"setTimeout(() => window.open('/other'), 900)\">Go</button>")
    assert "New tab" in await tools.click(target="button") + await tools.wait_for(text="Opened")


@pytest.mark.parametrize(
    "link",
    [
        "<a href=/report>Get</a>",
        "<a href=/report target=_blank>Get</a>",
        "<a onclick=\"fetch('/report').then(r => r.blob()).then(b => Object.assign(document.createElement('a'),"
        '{href: window.URL.createObjectURL(b), download: `report.csv`}).click())">Get</a>',
    ],
    ids=["attachment", "in a new tab", "made by a script"],
)
async def test_a_download_is_reported_with_its_saved_path(tools, show, site, link):
    site["/report"] = CSV
    await show(link)
    reply = await tools.click(target="a")
    assert "Downloaded to" in reply
    path = re.search(r"Downloaded to (.*report.*\.csv)", reply)[1]
    assert (tools.cwd / path).read_text() == CSV.body


async def test_a_second_download_does_not_replace_the_first(tools, site):
    site["/report"] = CSV
    paths = {re.search(r"Downloaded to (.*)", await tools.navigate(url=f"{site.url}/report"))[1] for _ in range(2)}
    assert [(tools.cwd / path).read_text() for path in paths] == [CSV.body] * 2


async def test_uploads_reach_a_field_and_a_chooser(tools, show):
    (tools.cwd / "a.txt").write_text("first")
    (tools.cwd / "b.txt").write_text("second")
    await show(
        "<input id=f type=file hidden onchange='files[0].text().then(t => out.textContent = t)'>"
        "<button onclick=f.click()>Attach</button><p id=out></p>"
    )
    assert "Gave the page a.txt" in await tools.upload(target="#f", paths=["a.txt"])
    await tools.wait_for(text="first")
    await tools.upload(target="button", paths=["b.txt"])
    await tools.wait_for(text="second")
    assert "use upload" in await tools.click(target="button")


async def test_uploads_come_from_the_workspace_only(tools, show, tmp_path):
    (outside := tmp_path / "private.txt").write_text("mine")
    (tools.cwd / "link.txt").symlink_to(outside)
    await show("<input type=file>")
    for path in (str(outside), "link.txt", "../private.txt"):
        assert "outside the workspace" in await tools.fails("upload", target="input", paths=[path])
    assert "There is no file" in await tools.fails("upload", target="input", paths=["absent.txt"])


async def test_local_and_internal_addresses_are_refused(tools, tmp_path):
    (file := tmp_path / "page.html").write_text("mine")
    for url in (
        file.as_uri(),
        " FILE://" + str(file),
        f"view-source:{file.as_uri()}",
        "chrome://version",
        "javascript:alert(1)",
    ):
        assert "Refused" in await tools.fails("navigate", url=url)
        assert "Refused" in await tools.fails("fetch", url=url)


async def test_back_forward_and_reload(tools, show, site):
    await show("<h1>One</h1>", "/one")
    await show("<h1>Two</h1>", "/two")
    assert "h1 One" in await tools.navigate(url="back")
    assert "h1 Two" in await tools.navigate(url="forward")
    assert "no page to go forward to" in await tools.fails("navigate", url="forward")
    site["/two"] = "<h1>Newer</h1>"
    assert "h1 Newer" in await tools.navigate(url="reload")


async def test_an_address_that_does_not_answer_says_so(tools, show):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "nothing listens" in await tools.fails("navigate", url=f"127.0.0.1:{unheard.getsockname()[1]}")
    assert "h1 Fine" in await show("<h1>Fine</h1>")


async def test_failed_requests_and_page_errors_are_reported(tools, show, site):
    site["/save"] = Answer(status=500)
    await show("<button onclick=\"fetch('/save', {method: 'POST'}); null.x\">Save</button>")
    reply = await tools.click(target="button")
    assert f"Failed: POST {site.url}/save → 500" in reply
    assert 'Page error: "Uncaught TypeError' in reply
    assert f"Failed: GET {site.url}/absent → 404" in await tools.navigate(url="/absent")
