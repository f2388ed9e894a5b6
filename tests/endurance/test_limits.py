"""Past each limit the answer is clear, and comes without much memory."""

import json
import resource
import subprocess
import zipfile

import pytest

from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY
from tests.endurance.remains import processes_in
from tests.support.session import in_session, pin, users_chrome
from tests.support.shell import COMMAND, environment
from tests.support.tools import ref, serving

MEMORY_CAP = 512 * 2**20
MANIFEST = json.dumps({"sessionId": "big", "command": "explore", "startedAt": "2027-01-14T09:30:12.000Z"}).encode()
STEP = b'{"stepId":1,"action":{"kind":"navigate"}}\n'
MEGABYTE = b" " * 2**20


def refusal(cli, *arguments, status=1):
    """The one line with which the command fails, in a process that has no more memory than the cap."""
    done = subprocess.run(
        [*COMMAND, *arguments],
        cwd=cli.cwd,
        env=environment(cli.home),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == status
    [line] = done.stderr.removesuffix("Nothing was run.\n").splitlines()
    return line


@pytest.mark.parametrize(
    ("entry", "pieces", "cause"),
    [
        (STEPS_ENTRY, [MEGABYTE] * 520, "one of its steps takes more than 128 MB"),
        (STEPS_ENTRY, [b"\n" * 2**20] * 100, "more than 100,000 steps"),
        (STEPS_ENTRY, [b'{"page":{"tree":' + b'{"role":"x","children":[' * 100_000], "damaged"),
        (MANIFEST_ENTRY, [MEGABYTE] * 130, "its manifest takes more than 128 MB"),
        (MANIFEST_ENTRY, [b"[" * 100_000], "damaged"),
        ("brow-use/screenshots/page-1.jpg", [MEGABYTE] * 130, "one of its screenshots takes more than 128 MB"),
    ],
    ids=["step", "steps", "nested step", "manifest", "nested manifest", "picture"],
)
def test_a_trace_past_a_limit_is_refused_and_leaves_nothing(cli, folder, entry, pieces, cause):
    with zipfile.ZipFile(folder / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, parts in {MANIFEST_ENTRY: [MANIFEST], STEPS_ENTRY: [STEP], entry: pieces}.items():
            with archive.open(name, "w") as file:
                file.writelines(parts)
    assert cause in refusal(cli, "extract", "latest", "--trace", "big.zip")
    assert [path.name for path in folder.rglob("*") if path.is_file()] == ["big.zip"]


def test_a_trace_is_refused_by_its_listed_size_before_any_of_it_is_read(cli, folder):
    with zipfile.ZipFile(folder / "big.zip", "w") as archive:
        archive.writestr(MANIFEST_ENTRY, MANIFEST)
        archive.writestr(STEPS_ENTRY, STEP)
        archive.getinfo(STEPS_ENTRY).file_size = 5 * 2**30
    assert "more than 4 GB" in refusal(cli, "extract", "latest", "--trace", "big.zip")


def test_a_nested_apps_file_is_refused(cli, folder):
    (folder / ".brow-use").mkdir()
    (folder / ".brow-use/apps.json").write_text("[" * 1_000_000)
    assert "nested too deeply" in refusal(cli, "apps")


async def test_a_page_past_a_limit_is_cut_or_refused_and_the_server_goes_on(folder, home, site):
    async with serving(folder, home) as bu:
        [server] = processes_in(folder)

        async def show(script):
            return await bu.navigate(url=site.page(f"<h1>Top</h1><main id=m></main><script>{script}</script>"))

        await show("")  # The browser starts before the cap, which it would inherit.
        server.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

        await show("m.innerHTML = '<i hidden></i>'.repeat(200_000)")
        assert "only its first 150,000 elements were read" in await bu.snapshot()

        await show("m.style.font = '0/0 a'; m.textContent = ('x'.repeat(999) + ' ').repeat(6000)")
        assert "only its first 5,000,000 characters were read" in await bu.snapshot(search="The page goes on")

        await show("m.dataset.all = 'x'.repeat(60e6)")
        assert "too large to read" in await bu.fails("get_html")
        assert "h1 Top" in await bu.snapshot()


@pytest.mark.parametrize(
    "level", ["<div>text", "<div role=treeitem aria-label=Branch>text", "<div onclick=0 style=cursor:pointer>text"]
)
async def test_a_page_nested_500_deep_is_read_recorded_and_mapped(bu, site, level):
    await bu.start_run(command="explore-guided")
    page = await bu.navigate(
        url=site.page(level * 500 + "<button onclick=this.after('Reached')>Deep</button>"), maxChars=0
    )
    assert page.count("text") >= 500
    await bu.click(target=ref(page, 'button "Deep"'))
    assert "1 line with" in await bu.snapshot(search="Reached")
    assert "1 screen" in await bu.record_run()


def test_a_playbook_that_is_too_large_or_endless_is_refused(cli, folder):
    with (folder / "large.yaml").open("wb") as file:
        file.truncate(2**30)
    assert "larger than the 1,000,000 bytes" in refusal(cli, "script", "large.yaml", status=2)
    (folder / "endless.yaml").write_text("vars: &all {all: *all}\nsteps: [{action: wait, ms: 1}]")
    assert "nested more than 40 levels" in refusal(cli, "script", "endless.yaml", status=2)


async def test_an_answer_too_long_for_the_bridge_is_refused_and_the_connection_stays(folder, tmp_path, site):
    (tmp_path / "chrome").mkdir()
    async with users_chrome(tmp_path / "chrome") as chrome, in_session(folder, chrome) as tools:
        await pin(tools, chrome, site.page("<h1>Still here</h1>"))
        assert "100,000,000 characters" in await tools.fails("evaluate", script="'x'.repeat(100_000_001)")
        assert "Still here" in await tools.snapshot()
