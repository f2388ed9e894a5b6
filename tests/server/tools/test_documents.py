import json
import re

from brow_use.sample_app import USERNAME
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from tests.support.manuals import broken_links, marked_area
from tests.support.tools import ref, serving


async def test_the_tools_write_a_manual_with_no_browser(sample_run, home):
    docs = sample_run.root / "output/docs" / sample_run.session_id
    async with serving(sample_run.root, home, BROW_USE_BROWSER="/no/browser") as bu:
        assert "machines.md (Machines): machines, " in await bu.generate_docs()

        edges = re.findall(r"(?m)^(.+) → (.+?): ((?:select|open) .+)$", await bu.read_observed_edges())
        rows = re.findall(
            r"(?m)\| ((?:select|open) [^|]+) \| \[(.+)\]", (docs / "page-transitions.md").read_text("utf-8")
        )
        assert sorted((phrase, target) for _, target, phrase in edges) == sorted(rows)
        assert ("Machines", "Edit machine", "select **Edit** in the row that you want") in edges
        assert ", select **Edit** in the row that you want." in (docs / "machines.md").read_text("utf-8")
        assert "Sites →" not in await bu.read_observed_edges(screen="Edit machine")

        assert "no image a.jpg" in await bu.fails("write_feature_doc", name="sites", content="# Sites\n![](a.jpg)")
        await bu.write_feature_doc(name="sites", content="# Depots\n\n![Sites](images/sites.jpg)\n")
        assert "These hold edited prose: sites.md." in await bu.generate_docs()
        assert "outside the workspace" in await bu.fails("generate_docs", update="..")

        ours = ("generate_docs", "write_feature_doc", "read_observed_edges")
        listed = [tool for tool in (await bu.client.list_tools()).tools if tool.name in ours]
        assert len(listed) == 3
        assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in listed])) <= 2300
    assert "[Depots](sites.md)" in (docs / "README.md").read_text("utf-8")
    assert broken_links(docs) == []


async def test_a_guided_run_becomes_a_numbered_illustrated_how_to(bu, sample_app, folder):
    Apps(Workspace(folder)).create(sample_app.url)
    await bu.start_run(command="explore-guided", intent="find the idle machines")
    page = await bu.navigate(url=sample_app.url)
    await bu.type(target=ref(page, 'textbox "Username"'), text=USERNAME)
    await bu.type(target=ref(page, 'textbox "Password"'), text="{secret:PASSWORD}")
    page = await bu.click(target=ref(page, 'button "Sign in"'))
    page = await bu.click(target=ref(page, 'link "Machines"'))
    await bu.evaluate(script="1 + 1")
    await bu.select(target=ref(page, 'combobox "Status"'), value="Idle")
    await bu.click(target=ref(page, 'button "Search"'))
    await bu.record_run()
    await bu.generate_docs()

    [docs] = (folder / "output/docs").iterdir()
    text = (docs / "how-to.md").read_text("utf-8")
    assert text.startswith("# Find the idle machines\n")
    assert re.findall(r"(?m)^\d+\. .*", text)[1:] == [
        f"2. In **Username**, enter **{USERNAME}**.",
        "3. In **Password**, enter your password.",
        "4. Select **Sign in**. You see **Dashboard**.",
        "5. Select **Machines**. You see **Machines**.",
        "6. In **Status**, choose **Idle**.",
        "7. Select **Search**.",
    ]
    pictures = re.findall(r"!\[Step (\d)\]\((.+)\)", text)
    assert [number for number, _ in pictures] == ["4", "5", "7"]
    assert all(marked_area(docs / path) for _, path in pictures)
    assert "](how-to.md)" in (docs / "README.md").read_text("utf-8")
    assert broken_links(docs) == []
