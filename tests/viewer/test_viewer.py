import re
import shutil
from dataclasses import replace

import pytest
from playwright.async_api import expect

from brow_use.generate.manual.writer import write_manual
from brow_use.viewer.site import entrance, write_viewer
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs
from tests.support.made_run import heading, later_run, link, made_run
from tests.support.site import Answer

PICTURES_LOADED = "[...document.images].every((image) => image.complete && image.naturalWidth)"


def with_a_fault(steps):
    steps[3]["consoleErrors"] = ["Uncaught TypeError: cart is undefined"]
    steps[3]["blocked"] = [{"method": "POST", "url": "http://127.0.0.1:1/track", "reason": "could write"}]
    steps[4]["requests"] = [{"method": "GET", "url": "http://127.0.0.1:1/totals", "status": 500}]
    return steps


@pytest.fixture(scope="module")
def sample(explored_sample, tmp_path_factory):
    """The sample run with its manual and results, and a later run with faults. Moved, as a user might."""
    root = tmp_path_factory.mktemp("viewer").resolve() / "before"
    run = replace(explored_sample, root=shutil.copytree(explored_sample.root, root))
    workspace = Workspace(root)
    write_manual(workspace, run.session_id)
    later_run(run, with_a_fault)
    Runs(workspace).log_reasoning("explore-later", "observation", "All done.")
    results = workspace.results(run.session_id)
    results.mkdir(parents=True)
    (results / "result.csv").write_text('Tag,Name\nM-1,"Loader, <b>big</b>"\n')
    (results / "how.md").write_text("# How\n\nRead the list.\n")
    write_viewer(workspace)
    return replace(run, root=root.rename(root.with_name("moved #1 ü")))


def address(run, *parts):
    return entrance(Workspace(run.root), None).as_uri() + "#/" + "/".join(map(str, parts))


def step_of(run, name):
    return next(screen["stepId"] for screen in run.map["screens"] if screen["name"] == name)


async def test_a_step_joins_reasoning_picture_tree_and_requests(page, sample):
    await page.goto(address(sample))
    await expect(page.locator("a.run")).to_have_count(2)
    await page.get_by_text(sample.session_id).click()
    await expect(page.locator(".trace code")).to_have_text(
        f"playwright show-trace output/trace/{sample.session_id}.zip"
    )
    await page.get_by_role("link", name="Select New machine").first.click()

    await expect(page.get_by_label("Reasoning")).to_contain_text('link "New machine"')
    await expect(page.locator("ins", has_text='textbox "Serial number"')).to_be_visible()
    await expect(page.locator("del", has_text='searchbox "Search machines"')).to_be_visible()
    await page.wait_for_function(f"() => {PICTURES_LOADED}")
    await page.get_by_role("button", name="Before").click()
    await expect(page.locator(".mark")).to_be_visible()
    await page.get_by_role("button", name="Aria tree").click()
    await expect(page.locator(".panel")).to_contain_text('heading "New machine" [level=1]')
    await page.get_by_role("button", name="Requests").click()
    await expect(page.get_by_role("row", name="200 GET /machines/new document")).to_be_visible()
    assert page.url == address(sample, sample.session_id, "steps", step_of(sample, "New machine"))


async def test_problems_are_found_from_the_timeline_and_listed(page, sample):
    await page.goto(entrance(Workspace(sample.root), "explore-later").as_uri())
    await page.get_by_role("button", name="Problems").click()
    await page.keyboard.press("j")
    await page.get_by_role("button", name="Console").click()
    await expect(page.locator(".panel")).to_contain_text("cart is undefined")
    await page.get_by_role("button", name="All").click()
    await page.keyboard.press("End")
    await expect(page.get_by_label("At the end")).to_contain_text("All done.")
    await page.keyboard.press("3")
    await expect(page.get_by_role("row", name="/track")).to_contain_text("It could write")
    await expect(page.get_by_role("row", name="Log out").first).to_contain_text("Signs out")
    await page.keyboard.press("4")
    await expect(page.get_by_role("row", name="HTTP 500")).to_contain_text("/totals")
    await page.get_by_role("row", name="HTTP 500").get_by_role("link", name="Step 5").click()
    await expect(page.get_by_role("article", name="Step 5")).to_be_visible()


async def test_a_merged_row_names_all_its_screens_and_no_code_is_shown(page, sample):
    saving = max((entry for entry in sample.map["skipped"] if not entry["url"]), key=lambda entry: len(entry["alsoOn"]))
    names = {screen["id"]: screen["name"] for screen in sample.map["screens"]}
    assert saving["alsoOn"]
    await page.goto(address(sample, sample.session_id, "skipped"))
    row = page.get_by_role("row", name=f"{saving['name']} {saving['count']}×", include_hidden=True).first
    await expect(row.locator("a")).to_have_text([names[key] for key in (saving["screenId"], *saving["alsoOn"])])
    await expect(page.locator("#run-title")).to_contain_text("ended: nothing was left to try")

    story = (sample.root / f"output/viewer/runs/{sample.session_id}/story.js").read_text("utf-8")
    assert "New screen “New machine”." in story
    assert "frontier-empty" not in story
    assert [key for key in names if "-" in key and re.search(rf" {key}\b", story)] == []


async def test_a_search_hit_opens_at_its_section_with_the_word_marked(page, sample):
    await page.goto(address(sample, sample.session_id, "map"))
    await page.get_by_role("button", name="Search").click()
    await page.keyboard.type("serial number")
    await page.get_by_role("dialog").get_by_role("link").filter(has=page.get_by_text("manual", exact=True)).last.click()
    mark = page.locator("article mark:focus")
    await expect(mark).to_have_text(re.compile("serial", re.IGNORECASE))
    await expect(mark).to_be_in_viewport()
    pane = page.locator("main > .split > .scroll")
    top = await pane.evaluate("pane => pane.scrollTop")
    assert top > 0
    await page.keyboard.press("ArrowUp")
    await page.wait_for_function("([pane, top]) => pane.scrollTop < top", arg=[await pane.element_handle(), top])


async def test_the_keys_move_search_and_switch_the_theme(page, sample):
    async def background():
        return await page.evaluate("getComputedStyle(document.body).backgroundColor")

    await page.goto(address(sample, sample.session_id, "steps", 3))
    await expect(page.get_by_role("article", name="Step 3")).to_be_visible()
    for key in "jjk":
        await page.keyboard.press(key)
    await expect(page.get_by_role("article", name="Step 4")).to_be_visible()

    await page.keyboard.press("/")
    await page.keyboard.type("spinbutton operating hours")
    await expect(page.get_by_role("status")).to_contain_text("result")
    await page.keyboard.press("Enter")
    await expect(page.locator(".whence")).to_contain_text(re.compile("(Edit|New) machine"))
    await expect(page.locator(".panel mark:focus")).to_have_text("spinbutton")

    light = await background()
    await page.keyboard.press("t")
    await page.reload()
    dark = await background()
    assert sum(map(int, re.findall(r"\d+", dark))) < 150 < 600 < sum(map(int, re.findall(r"\d+", light)))

    await page.goto(address(sample, "gone"))
    await expect(page.get_by_text("There is no run gone here")).to_be_visible()


async def test_the_map_leads_to_the_manual_and_the_results_are_shown(page, sample):
    await page.goto(address(sample, sample.session_id, "map"))
    await expect(page.locator(".node")).to_have_count(len(sample.map["screens"]))
    await page.wait_for_function(f"() => {PICTURES_LOADED}")
    await page.get_by_role("region", name="Machines").get_by_title("Machines", exact=True).last.click()
    await expect(page.get_by_role("complementary")).to_contain_text("Select Edit in the row that you want")
    await expect(page.locator("path.out")).to_have_count(3)

    await page.get_by_role("link", name="In the manual").click()
    await expect(page.get_by_role("heading", name="Add a machine")).to_be_attached()
    await page.goto(address(sample, sample.session_id, "manual/page-transitions.md"))
    await page.get_by_role("cell").get_by_role("link", name="Site details").first.click()
    await expect(page.get_by_role("heading", name="Site details")).to_be_in_viewport()
    await page.wait_for_function(f"() => {PICTURES_LOADED}")

    await page.get_by_role("link", name="Results").click()
    await expect(page.get_by_role("cell", name="Loader, <b>big</b>")).to_be_visible()
    await page.get_by_role("link", name="How it was done").click()
    await expect(page.get_by_text("Read the list.")).to_be_visible()


async def test_a_map_of_120_screens_has_no_overlap_and_fits_the_window(page, folder):
    pages, menu = {"/": ("Start", [heading("Start")])}, []
    for area in "abcdefg":
        parts = {f"/{area}/{part}": f"Part {area}{part}" for part in "abcdefghijklmnop"}
        pages[f"/{area}"] = (f"Area {area}", [heading(f"Area {area}"), *(link(n, path) for path, n in parts.items())])
        pages |= {path: (name, [heading(name)]) for path, name in parts.items()}
        menu.append((f"Area {area}", f"/{area}"))
    made_run(folder, pages, menu)
    write_viewer(Workspace(folder))
    await page.goto(entrance(Workspace(folder), None).as_uri() + "#/explore-made/map")
    await expect(page.locator("path.trunk")).to_have_count(7 * 16)
    boxes = await page.locator(".node").evaluate_all("(nodes) => nodes.map((n) => n.getBoundingClientRect().toJSON())")
    assert len(boxes) == 120
    assert all(box["width"] >= 120 and box["right"] <= 1440 for box in boxes)
    for index, a in enumerate(boxes):
        for b in boxes[:index]:
            assert (
                a["left"] >= b["right"] or b["left"] >= a["right"] or a["top"] >= b["bottom"] or b["top"] >= a["bottom"]
            )


async def test_a_damaged_run_says_so_and_a_lost_screenshot_spoils_nothing_else(page, folder):
    pages = {"/": ("Start", [heading("Start"), link("More", "/more")]), "/more": ("More", [heading("More")])}
    for name in ("explore-bad", "explore-lost"):
        made_run(folder, pages, session_id=name)
    (folder / "output/trace/explore-bad.zip").write_bytes(b"cut")
    (Workspace(folder).exploration("explore-lost") / "page-2.jpg").unlink()
    write_viewer(Workspace(folder))
    site = entrance(Workspace(folder), None).as_uri()

    await page.goto(f"{site}#/explore-bad/findings")
    await expect(page.get_by_role("main")).to_contain_text("cut short")
    await page.goto(f"{site}#/explore-lost/steps/2")
    await expect(page.get_by_role("navigation", name="Steps").get_by_role("link")).to_have_count(2)
    await expect(page.get_by_text("1 screenshot missing or damaged")).to_be_visible()
    await expect(page.get_by_text("There is no screenshot of this step.")).to_be_visible()


async def test_a_failed_replay_opens_at_its_failure_and_shows_fetches_and_a_partial_result(page, folder, cli, site):
    site["/api"] = Answer("{}", delay=1)
    site["/"] = "<h1>Stock</h1><table><tr><th>A<th>B<tr><td>x1<td>y<tr><td>x2<td>z</table><p>Page 1 of 4"
    steps = "[{action: fetch, url: /api}, {action: navigate, url: /}, {action: extract, format: csv}]"
    (folder / "p.yaml").write_text(f"base_url: {site.url}\nsteps: {steps}")
    cli("replay", "p.yaml", status=1)
    [card] = write_viewer(Workspace(folder))
    await page.goto(entrance(Workspace(folder), card.id).as_uri())

    await expect(page.get_by_role("heading", name="Failed: playbook step 3 (extract, line 2)")).to_be_visible()
    await expect(page.get_by_label("Reasoning")).to_contain_text("Only 2 records were saved")
    await expect(page.get_by_role("img", name="The page after step")).to_be_visible()
    await page.get_by_role("link", name="HTTP 200").click()
    await expect(page.get_by_role("row", name="200 GET /api fetch")).to_be_visible()
    await expect(page.locator(".whence")).to_contain_text(re.compile(r"took [1-9]\d*\.\d s"))
    await page.get_by_role("link", name="Results").click()
    await expect(page.locator(".paper")).to_contain_text(re.compile('partial.*"Page 1 of 4".*2 rows'))
