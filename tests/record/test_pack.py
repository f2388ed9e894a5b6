import asyncio
import hashlib
import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import expect
from websockets.asyncio.server import serve

from brow_use.model.errors import DamagedFileError
from brow_use.policy.masking import Masker
from brow_use.record.pack import pack_trace
from tests.support.leaks import find_secret
from tests.support.leaky_app import BEARER, COOKIE, PREFILLED, SCRIPT, LeakyApp
from tests.support.trace_viewer import actions_in_viewer, open_in_viewer, quiet_browser, serving

PASSWORD = 'Tr0ub"4dor &/ö+\\x'
BASIC = "b4sic-Auth-pw"

USE_THE_API = """async ([password, socketUrl, basic]) => {
    const body = JSON.stringify({ user: "ann", password });
    const { access_token } = await (await fetch("/api/token", { method: "POST", body })).json();
    await (await fetch("/files/" + access_token, { headers: { Authorization: "Bearer " + access_token } })).text();
    await (await fetch("/basic", { headers: { Authorization: "Basic " + btoa("ann:" + basic) } })).text();
    const form = new FormData();
    form.set("password", password);
    await (await fetch("/api/upload", { method: "POST", body: form })).text();
    console.log("token", access_token);
    const socket = new WebSocket(socketUrl + "?access_token=" + access_token);
    await new Promise((opened) => (socket.onopen = opened));
    socket.send(body);
    socket.send(new TextEncoder().encode("x" + access_token));
    await new Promise((echoed) => (socket.onmessage = ({ data }) => typeof data !== "string" && echoed()));
    socket.close();
}"""


async def echo(socket):
    async for message in socket:
        await socket.send(message)


async def record(browser, origin, socket_url, name, password):
    context = await browser.new_context()
    await context.tracing.start(screenshots=True, snapshots=True, live=True, name=name)
    page = await context.new_page()
    await page.goto(f"{origin}/login")
    await page.fill("[name=user]", "ann")
    await page.locator("[name=p]").press_sequentially(password)
    await page.locator("[name=p]").clear()
    await page.keyboard.insert_text(password)
    await page.fill("[name=p]", password)
    await page.input_value("[name=p]")
    await page.aria_snapshot(mode="ai")
    await page.click("button")
    await page.get_by_text("Welcome").click()
    await page.click("[name=pin]")
    await page.evaluate(USE_THE_API, [password, socket_url, BASIC])
    await context.cookies()
    await context.tracing.stop()
    await context.close()


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    """The traces folder of one browser that recorded two runs."""
    folder = tmp_path_factory.mktemp("browser")

    async def record_both(origin):
        async with quiet_browser(artifacts_dir=folder / "live") as browser, serve(echo, "127.0.0.1", 0) as sockets:
            socket_url = f"ws://127.0.0.1:{sockets.sockets[0].getsockname()[1]}/"
            await record(browser, origin, socket_url, "run-1", PASSWORD)
            await record(browser, origin, socket_url, "run-12", "admin")
            shutil.copytree(folder / "live", folder / "traces")

    # In a thread of its own, since another test's event loop may be running in this one.
    with serving(LeakyApp) as origin, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, record_both(origin)).result()
    return folder / "traces"


def raw_folder(parent, name, traces=None, steps=({"stepId": 0},)):
    raw = parent / name
    (raw / "brow-use/screenshots").mkdir(parents=True)
    (raw / "brow-use/run.json").write_text(json.dumps({"sessionId": name}))
    (raw / "brow-use/steps.jsonl").write_text("".join(json.dumps(step) + "\n" for step in steps))
    (raw / "brow-use/screenshots/0.jpg").write_bytes(b"\xff\xd8picture")
    if traces:
        (raw / "traces-dir.txt").write_text(f"{traces}\n")
    return raw


def packed(raw, masker=None, earlier=None):
    target = raw.with_suffix(".zip")
    pack_trace(raw, target, masker or Masker(), earlier)
    return target


def entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode("utf-8", "replace") for name in archive.namelist()}


@pytest.mark.parametrize("secret", [PASSWORD, COOKIE, BEARER, PREFILLED, BASIC, "letmein"])
def test_no_secret_is_left_even_if_nobody_named_it(tmp_path, traces, secret):
    assert find_secret(traces, secret)
    assert find_secret(packed(raw_folder(tmp_path, "run-1", traces)), secret) == []


def test_a_trace_in_an_unknown_format_is_left_out(tmp_path, traces):
    later = shutil.copytree(traces, tmp_path / "later")
    events = later / "run-1.trace"
    events.write_bytes(events.read_bytes().replace(b'"version":10', b'"version":11', 1))
    files = entries(packed(raw_folder(tmp_path, "run-1", later)))
    assert [name for name in files if not name.startswith("brow-use/")] == ["trace.trace"]
    assert len(files["trace.trace"].splitlines()) == 1 and "brow-use/steps.jsonl" in files


def test_our_steps_lose_what_only_the_trace_showed_to_be_secret(tmp_path, traces):
    typed = {"kind": "type", "control": {"inputType": "password"}, "value": "weak"}
    steps = [{"url": f"/files/{BEARER}", "title": "dark /admin/users"}, {"action": typed}]
    lines = entries(packed(raw_folder(tmp_path, "run-1", traces, steps)))["brow-use/steps.jsonl"].splitlines()
    assert json.loads(lines[0]) == {"url": "/files/***", "title": "dark /admin/users"}
    assert json.loads(lines[1])["action"]["value"] == "***"


def test_a_password_of_admin_is_masked_by_place_and_damages_nothing(tmp_path, traces):
    files = entries(packed(raw_folder(tmp_path, "run-12", traces), Masker({"PASSWORD": "admin"})))
    text = "\n".join(files.values())
    assert "user=ann&p={secret:PASSWORD}" in files.values()
    assert r"fill(\"{secret:PASSWORD}\")" in text
    for innocent in ("/admin/", "Welcome, admin", '"role": "admin"'):
        assert innocent in text
        text = text.replace(innocent, "")
    assert "admin" not in text
    assert hashlib.sha1(b"user=ann&p=admin").hexdigest() not in text + "".join(files)


async def test_the_viewer_shows_the_actions_and_a_styled_snapshot(tmp_path, traces):
    async with open_in_viewer(packed(raw_folder(tmp_path, "run-1", traces))) as viewer:
        await viewer.locator(".action-title", has_text="Welcome").click()
        snapshot = viewer.frame_locator("iframe.snapshot-visible")
        await expect(snapshot.get_by_role("heading", name="Welcome, admin")).to_have_css("color", "rgb(1, 2, 3)")
        await expect(snapshot.locator("[name=smtp]")).to_have_value("***")


def test_the_zip_is_private_and_holds_one_run_without_its_scripts(tmp_path, traces):
    target = packed(raw_folder(tmp_path, "run-1", traces))
    files = entries(target)
    assert [name for name in files if name.endswith((".trace", ".network"))] == ["trace.trace", "trace.network"]
    assert {"brow-use/run.json", "brow-use/steps.jsonl", "brow-use/screenshots/0.jpg"} <= files.keys()
    frames = [json.loads(line)["file"] for line in files["trace.trace"].splitlines() if "screencast-frame" in line]
    assert frames
    assert set(frames) == {name for name in files if name.startswith("screencast/")}
    assert SCRIPT not in files.values()
    assert os.name != "posix" or target.stat().st_mode & 0o777 == 0o600


async def test_files_cut_by_a_kill_still_open(tmp_path, traces):
    raw = raw_folder(tmp_path, "killed")
    shutil.copytree(traces, raw / "playwright", ignore=shutil.ignore_patterns("run-12*", "*.css"))
    events = raw / "playwright/run-1.trace"
    data = events.read_bytes()
    events.write_bytes(data[: data.index(b'"method":"click"')])
    (raw / "playwright/run-1.network").write_bytes(b'{"type":"resource-snapshot","snap')
    (raw / "brow-use/steps.jsonl").write_text('{"stepId": 0}\n{"stepId": 1, "act')
    target = packed(raw)
    assert entries(target)["brow-use/steps.jsonl"] == '{"stepId": 0}\n'
    assert find_secret(target, PASSWORD) == []
    actions = await actions_in_viewer(target)
    assert any(action.startswith('Fill "***"') for action in actions)
    assert not any(action.startswith("Click") for action in actions)


@pytest.mark.parametrize("pointer", [None, "gone"])
def test_a_run_with_no_playwright_files_keeps_ours(tmp_path, pointer):
    files = entries(packed(raw_folder(tmp_path, "run-1", pointer and tmp_path / pointer)))
    assert json.loads(files["brow-use/run.json"]) == {"sessionId": "run-1"}


async def test_a_resumed_run_keeps_its_earlier_trace_once(tmp_path, traces):
    earlier = packed(raw_folder(tmp_path, "run-1", traces))
    before = entries(earlier)
    resumed = raw_folder(tmp_path, "run-12", traces)
    for _checkpoint in range(2):
        pack_trace(resumed, earlier, Masker(), earlier)
    files = entries(earlier)
    assert sorted(name for name in files if name.endswith(".trace")) == ["1-trace.trace", "trace.trace"]
    assert files["1-trace.trace"] == before["trace.trace"]
    assert set(before.values()) - set(files.values()) <= {before["trace.network"], before["brow-use/run.json"]}
    assert sum(action.startswith("Navigate") for action in await actions_in_viewer(earlier)) == 2


def test_a_damaged_earlier_zip_is_named_and_left_alone(tmp_path):
    raw, earlier = raw_folder(tmp_path, "run-1"), tmp_path / "run-1.zip"
    earlier.write_bytes(b"PK cut short")
    with pytest.raises(DamagedFileError, match=r"run-1\.zip"):
        packed(raw, earlier=earlier)
    assert earlier.read_bytes() == b"PK cut short"


def test_a_trace_cannot_pull_in_a_file_from_outside_its_folder(tmp_path):
    raw = raw_folder(tmp_path, "run-1")
    (raw / "playwright/screencast").mkdir(parents=True)
    (raw / "values.json").write_text("private")
    frame = {"type": "screencast-frame", "file": "screencast/../../values.json"}
    (raw / "playwright/run-1.trace").write_text(json.dumps(frame) + "\n")
    assert "private" not in entries(packed(raw)).values()
