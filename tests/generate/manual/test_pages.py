from brow_use.generate.manual.markdown import mermaid_label
from brow_use.generate.manual.pages import draft_manual
from brow_use.generate.manual.source import Source
from brow_use.workspace.paths import Workspace
from tests.support.made_run import heading, link, made_run

TOPICS = ["Mail", "Keys", "Theme", "Backup", "Quota", "Alerts", "Tokens", "Labels"]


def large_feature(folder):
    links = [link(topic, f"/setup/{topic.lower()}") for topic in TOPICS]
    pages = {"/": ("Start", [heading("Start")]), "/setup": ("Setup", [heading("Setup"), *links])}
    pages |= {f"/setup/{topic.lower()}": (topic, [heading(topic), link("Overview", "/setup")]) for topic in TOPICS}
    run = made_run(folder, pages, [("Setup", "/setup")])
    return draft_manual(Source.load(Workspace(folder), run.session_id)).pages


def test_a_large_feature_is_summed_up_by_examples(folder):
    assert "Here you can see screens such as **Setup**, **Mail** and **Keys**." in large_feature(folder)["setup.md"]


def test_a_way_that_many_screens_have_is_listed_once(folder):
    [row] = [line for line in large_feature(folder)["page-transitions.md"].splitlines() if "**Overview**" in line]
    assert row.startswith("| [Mail](setup.md#mail) and 7 more screens of this feature |")


def test_the_map_has_no_empty_label_which_mermaid_would_refuse():
    assert mermaid_label("\u200b") == "#8230;"
