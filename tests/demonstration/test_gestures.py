"""What a person's mouse and keys are recorded as, and that the playbook does the same again."""

from contextlib import asynccontextmanager
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from brow_use.browser.launch import Options
from brow_use.demonstration.recording import Demonstration
from brow_use.drive.driver import Driver
from brow_use.extract.extraction import load_trace
from brow_use.playbook.replay import ReplayRequest, prepare, replay
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from tests.demonstration.person import SIGN, Person
from tests.support.leaks import find_secret
from tests.support.site import redirect
from tests.support.user_chrome import until

WIDGETS = """<h1>New visit</h1><form method=post action=/save>
<p><label>Guest <input name=guest></label> <label><input type=checkbox name=paid> Paid</label>
<label><input type=checkbox name=late> Late</label>
<p><span id=room-label>Room</span><input type=hidden name=room><span style="position: relative">
<span role=combobox tabindex=0 aria-labelledby=room-label aria-controls=rooms aria-expanded=false
  onclick="rooms.hidden = false; this.ariaExpanded = true" style="padding: 4px 40px; border: 1px solid">None</span>
<span role=listbox id=rooms hidden style="position: absolute; z-index: 2; left: 0; top: 24px; background: white"
  onclick="forms[0].room.value = this.previousElementSibling.textContent = event.target.textContent;
    this.hidden = true; this.previousElementSibling.ariaExpanded = false">
<span role=option style="display: block">Attic</span><span role=option style="display: block">Cellar</span>
</span></span>
<p><label>Day <input name=day readonly onclick="calendar.hidden = false"></label>
<div id=calendar hidden style="position: absolute; z-index: 2; background: white; width: 240px">
<button type=button onclick="turn(-1)">&lt;</button> <b id=month></b>
<button type=button onclick="turn(1)">&gt;</button>
<div id=days style="display: grid; grid-template-columns: repeat(7, 30px); cursor: pointer"></div></div>
<p><button>Save</button></form>
<script>
let shown = new Date(2031, 2, 1);
function turn(by) {
  shown.setMonth(shown.getMonth() + by);
  month.textContent = shown.toLocaleDateString("en", {month: "long", year: "numeric"});
}
turn(0);
for (let day = 1; day <= 30; day++) days.insertAdjacentHTML("beforeend", `<span>${day}</span>`);
days.onclick = ({target}) => {
  const parts = [shown.getFullYear(), shown.getMonth() + 1, target.textContent];
  document.forms[0].day.value = parts.map((part) => String(part).padStart(2, "0")).join("-");
  calendar.hidden = true;
};
</script>"""
MENU = """<style>li ul { display: none; position: absolute } li:hover ul { display: block }</style>
<h1>Home</h1><nav><ul><li style="width: 200px"><a href=/files>Files</a>
<ul><li><a href=/import>Import</a></ul></ul></nav>
<p style="margin-top: 80px"><a href=/help>Help</a>"""


@pytest.fixture
async def driver(folder):
    started = Driver(Workspace(folder), Options(headless=True))
    yield started
    await started.close()


@asynccontextmanager
async def recording(driver, url):
    shown, result = Demonstration(driver), SimpleNamespace()
    await shown.start("Show it", Apps(driver.workspace).for_url(url), url)
    result.tab = await (await driver.browser()).current_tab()
    yield Person(result.tab.page), result
    shown.ask_to_stop()
    result.task = await shown.wait()
    result.steps = list(load_trace(driver.workspace, result.task.run.session_id).steps())
    result.words = result.task.steps[1:]


async def replayed(driver, result):
    path = driver.workspace.root / result.task.run.artifacts["playbook"]
    done = await replay(driver, prepare(driver.workspace, ReplayRequest(path, is_the_users=True)))
    assert [step.line() for step in done.failures] == []


def posts(site):
    return [request.body for request in site.received if request.method == "POST"]


async def test_each_field_is_one_step_with_the_value_that_was_meant(driver, site):
    site["/save"], site["/done"] = redirect("/done"), "<h1>Visits</h1><p role=status class=success>Saved.</p>"
    async with recording(driver, site.page(WIDGETS)) as (person, result):
        await person.type("[name=guest]", "Ana")
        await person.click("[name=late]")
        await person.click("[name=paid]")
        await person.click("[name=late]")
        await person.type("[name=guest]", "Anna")
        await person.click("[role=combobox]")
        await person.click("text=Cellar")
        await person.click("[name=day]")
        await person.click("button:text('>')")
        await person.click("#days :text-is('17')")
        await person.click("text=Save")
        await person.see("text=Saved.")

    assert result.words == [
        "In Guest, enter Anna",
        "Turn on Paid",
        "In Room, choose Cellar",
        "In Day, enter 2031-04-17",
        "Select Save",
    ]
    for step in result.steps[1:]:
        before = result.steps[step.from_step_id - 1]
        assert before.screenshot
        assert step.action.control.id in [control.id for control in before.page.controls]
    assert [message.text for message in result.steps[-1].messages] == ["Saved."]
    assert not await result.tab.page.evaluate(SIGN)
    await replayed(driver, result)
    sent = {"guest": "Anna", "paid": "on", "room": "Cellar", "day": "2031-04-17"}
    assert [dict(parse_qsl(body.decode())) for body in posts(site)] == [sent, sent]


async def test_a_hover_and_an_upload_are_steps_and_a_wrong_turn_is_none(driver, site, tmp_path):
    site["/help"], site["/take"] = "<h1>Help</h1>", "<h1>Imported</h1>"
    site["/import"] = """<h1>Import</h1><input type=file id=file hidden onchange="send.disabled = false">
        <button onclick="file.click()">Choose</button>
        <button id=send disabled onclick="fetch('/take', {method: 'POST', body: file.files[0]})
          .then(() => this.textContent = 'Sent')">Send</button>"""
    (upload := tmp_path / "guests.csv").write_text("Anna\n")
    async with recording(driver, site.page(MENU)) as (person, result):
        await person.click("text=Help")
        await person.see("h1:text('Help')")
        await person.page.go_back()
        await person.point_at("text=Files")
        await person.click("text=Import")
        async with person.page.expect_file_chooser() as opening:
            await person.click("text=Choose")
        await (await opening.value).set_files(upload)
        await until((driver.workspace.root / "output/playbook/files/guests.csv").exists)
        await person.click("#send:enabled")
        await person.see("text=Sent")

    assert result.words == ["Point at Files", "Select Import", "Add your file with Choose", "Select Send"]
    upload.unlink()
    await replayed(driver, result)
    assert site.writes == [("POST", "/take")] * 2


@pytest.mark.slow
async def test_it_follows_frames_popups_and_dialogs_but_no_other_tab(driver, site):
    site["/note"] = "<label>Note <input oninput=\"parent.postMessage(this.value, '*')\"></label>"
    site["/pick"] = "<h1>Owners</h1><button onclick=\"opener.owner.value = 'Bo'; window.close()\">Bo</button>"
    site["/elsewhere"], site["/remove"] = "<button>Private</button> vault-entry-7", "{}"
    url = site.page(f"""<h1>Item</h1><iframe title=Notes src={site.other_url}/note></iframe>
        <script>onmessage = ({{data}}) => (note.value = data)</script>
        <form method=post action=/remove onsubmit="return confirm('Remove it?')"><input type=hidden name=note id=note>
        <input type=hidden name=owner id=owner>
        <button type=button onclick="window.open('/pick')">Owner</button> <button>Remove</button></form>""")
    async with recording(driver, url) as (person, result):
        other = await person.page.context.new_page()
        await other.goto(f"{site.other_url}/elsewhere")
        await other.click("text=Private")
        assert not await other.evaluate(SIGN)
        await other.close()
        await person.type("iframe >> internal:control=enter-frame >> input", "Worn")
        async with person.page.expect_popup() as opening:
            await person.click("text=Owner")
        async with (popup := await opening.value).expect_event("close"):
            await Person(popup).point_at("button")
            await popup.mouse.down()
            result.tab.leave_running(popup.mouse.up())
        person.page.once("dialog", lambda dialog: dialog.accept())
        await person.click("text=Remove")
        await person.see("text={}")

    assert result.words == [
        "In Note, enter Worn",
        "Select Owner",
        "Select Bo",
        "Select Remove",
        "Confirm the message that appears",
    ]
    assert find_secret(driver.workspace.root, "vault-entry-7") == []
    await replayed(driver, result)
    assert posts(site) == [b"note=Worn&owner=Bo"] * 2


@pytest.mark.slow
async def test_someone_who_never_pauses_loses_no_step(driver, site):
    site["/find"] = MENU.replace("/import>Import", "/one>First")
    site["/one"] = "<h1>One</h1><form method=post><label>Size <select name=size><option>S<option>M</select></label>"
    site.routes["/one"] += "<button>Order</button></form>"
    async with recording(driver, site.page("<form action=/find><input name=q aria-label=Words></form>")) as (
        person,
        result,
    ):
        page = person.page
        await page.click("input")
        await page.keyboard.type("hat\n")
        await page.hover("text=Files")
        await page.click("text=First")
        await page.focus("select")
        await page.keyboard.press("ArrowDown")
        async with page.expect_response(lambda response: response.request.method == "POST"):
            await page.click("text=Order")

    assert result.words == [
        "In Words, enter hat, then press Enter",
        "Point at Files",
        "Select First",
        "In Size, choose M",
        "Select Order",
    ]
    await replayed(driver, result)
    assert posts(site) == [b"size=M"] * 2
    assert site.hits("/find") == ["/find?q=hat"] * 2


async def test_a_drag_and_a_double_click_are_one_step_each(driver, site):
    site["/moved"] = site["/opened"] = "<p>Fine</p>"
    board = """<h1>Board</h1><script>const tell = (path, body) => fetch(path, {method: 'POST', body})</script>
        <section aria-label=Open><div id=card draggable=true ondblclick="tell('/opened', 'card'); note.hidden = false"
          style="padding: 20px; cursor: pointer">Paint the hall</div></section>
        <section aria-label=Done id=done style="height: 200px" ondragover="event.preventDefault()"
          ondrop="this.append(card); tell('/moved', 'done')"><h2>Done</h2></section><p id=note hidden>By Friday</p>"""
    async with recording(driver, site.page(board)) as (person, result):
        await person.point_at("#card")
        await person.page.mouse.down()
        box = await person.page.locator("#done").bounding_box()
        await person.page.mouse.move(box["x"] + 100, box["y"] + 100, steps=5)
        await person.page.mouse.up()
        await person.see("#done #card")
        await person.point_at("#card")
        await person.page.locator("#card").dblclick()
        await person.see("#note")

    assert [words.split()[0] for words in result.words] == ["Drag", "Double-click"]
    await replayed(driver, result)
    assert site.writes == [("POST", "/moved"), ("POST", "/opened")] * 2
