import re
import shutil

import pytest

from brow_use.generate.manual.writer import write_manual
from brow_use.workspace.paths import Workspace
from tests.support.manuals import broken_links, marked_area, section, snapshot


@pytest.fixture(scope="module")
def manual(explored_sample, tmp_path_factory):
    root = tmp_path_factory.mktemp("manual").resolve()
    shutil.copytree(explored_sample.root, root, dirs_exist_ok=True)
    return write_manual(Workspace(root), "latest", html=True)


def test_each_screen_is_in_exactly_one_feature(manual, explored_sample):
    grouped = {feature.title: [screen.name for screen in feature.screens] for feature in manual.features}
    assert sorted(name for names in grouped.values() for name in names) == sorted(
        screen["name"] for screen in explored_sample.map["screens"]
    )
    assert {"Getting started", "Machines", "Work orders", "Sites", "Operators", "Reports", "Settings"} < set(grouped)
    assert grouped["Machines"][0] == "Machines"
    assert {"Edit machine", "Machine details: Notes", "Report a fault"} < set(grouped["Machines"])


def test_no_link_or_picture_is_broken_and_none_is_spare(manual):
    assert broken_links(manual.folder) == []
    text = "".join(page.read_text("utf-8") for page in manual.folder.glob("*.md"))
    assert set(re.findall(r"images/([\w-]+\.jpg)", text)) == {p.name for p in (manual.folder / "images").iterdir()}


def test_the_index_links_each_feature_and_draws_their_map(manual):
    index = (manual.folder / "README.md").read_text("utf-8")
    diagram = index.partition("```mermaid\nflowchart LR\n")[2].partition("```")[0]
    for feature in manual.features:
        assert f"[{feature.title}]({feature.name}.md)" in index
        assert f'["{feature.title}"]' in diagram
    assert diagram.count(" --> ") == len(manual.features)


def test_a_form_is_a_table_of_its_fields(manual):
    form = section(manual.folder / "machines.md", "New machine")
    assert "| **Serial number** | Text | Yes |" in form
    assert "| **Purchase date** | A date | Yes |" in form
    assert "| **Status** | One of: In service, Idle, In repair or Retired |  |" in form
    assert "Choose a type" not in form
    assert "Then select **Save**." in form


def test_a_list_names_its_columns_and_filters(manual):
    listing = section(manual.folder / "machines.md", "The Machines page")
    assert "the columns **Tag**, **Name**, **Type**, **Site**, **Status**, **Hours** and **Actions**" in listing
    assert "**Status**" in section(manual.folder / "machines.md", "Find a machine")
    assert "| **Status** | One of: All statuses, In service, Idle, In repair or Retired |" in listing
    assert "several pages" in listing


def test_it_speaks_of_no_markup_and_tells_the_navigation_once(manual):
    pages = {page.name: page.read_text("utf-8") for page in manual.folder.glob("*.md")}
    for text in pages.values():
        assert not re.search(r"combobox|textbox|searchbox|getBy|aria|@e\d|\{id\}|main/", text)
    assert [name for name, text in pages.items() if "Log out" in text] == ["README.md"]
    assert {n for n, text in pages.items() if re.search(r"(elect|go to) \*\*Reports\*\*", text)} == {
        "README.md",
        "reports.md",
        "page-transitions.md",
    }
    assert pages["page-transitions.md"].count("select **Reports**") == 1


def test_the_control_to_select_is_marked_on_the_picture(manual, explored_sample):
    app_map = explored_sample.map
    start = next(screen for screen in app_map["screens"] if screen["id"] == app_map["startScreenId"])
    box = next(control["box"] for control in start["controls"] if control.get("name") == "Sites")
    [picture] = re.findall(r"images/\S+\.jpg", section(manual.folder / "sites.md", "How to get there"))
    around = (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    assert marked_area(manual.folder / picture) == pytest.approx(around, abs=7)


def test_the_html_copy_needs_no_other_file(manual):
    html = manual.html.read_text("utf-8")
    sources = re.findall(r'src="([^"]{0,23})', html)
    assert len(sources) > 20
    assert set(sources) == {"data:image/jpeg;base64,"}
    assert {address[1:] for address in re.findall(r'href="([^"]*)"', html)} <= set(re.findall(r'id="([^"]*)"', html))
    assert "<script" not in html
    assert "flowchart" not in html


def test_the_command_needs_no_browser_and_gives_the_same_files(manual, sample_run, cli):
    done = cli.json("document", "latest", "--html", BROW_USE_BROWSER="/no/browser")
    assert snapshot(sample_run.root / done["docs"]) == snapshot(manual.folder)
    assert f'"docs": "{done["docs"]}"' in (sample_run.root / ".brow-use/runs.json").read_text("utf-8")
