import io

from PIL import Image

from brow_use.generate.manual.markdown import mermaid_label
from brow_use.generate.manual.pages import draft_manual
from brow_use.generate.manual.pictures import draw
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.transitions import Transitions
from brow_use.model.control import Box, Facts
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.generated import shop
from tests.support.made_run import heading, link, made_run
from tests.support.manuals import marked_area

TOPICS = ["Mail", "Keys", "Theme", "Backup", "Quota", "Alerts", "Tokens", "Labels"]
PLACES = {f"/{name.lower()}": (name, [heading(name)]) for name in ("Mail", "Post")}


def large_feature(folder):
    links = [link(topic, f"/setup/{topic.lower()}") for topic in TOPICS]
    pages = {"/": ("Start", [heading("Start")]), "/setup": ("Setup", [heading("Setup"), *links])}
    pages |= {f"/setup/{topic.lower()}": (topic, [heading(topic), link("Overview", "/setup")]) for topic in TOPICS}
    run = made_run(folder, pages, [("Setup", "/setup")])
    return draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages


def test_a_large_feature_is_summed_up_by_examples(folder):
    assert "See **Setup**, **Mail**, **Keys**, **Theme**, **Backup** and 4 more." in large_feature(folder)["setup.md"]


def test_a_way_that_many_screens_have_is_listed_once(folder):
    [row] = [line for line in large_feature(folder)["page-transitions.md"].splitlines() if "**Overview**" in line]
    assert row.startswith("| [Mail](setup.md#mail) and 7 more screens of this feature |")


def test_a_page_with_no_table_is_told_by_the_form_that_narrows_it(folder):
    facts = Facts(form="form-1", submits="get", is_lookup=True)
    fields = [Node(role="textbox", name=name, input_type="date", facts=facts) for name in ("From", "Until")]
    pages = {"/": ("Start", [heading("Start")]), "/feed": ("Feed", [heading("Feed"), *fields])}
    run = made_run(folder, pages, [("Feed", "/feed")])
    chapter = draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages["feed.md"]
    assert "narrow it by **From** or **Until**." in chapter and "| **Until** | A date |" in chapter


def test_one_record_is_example_enough_of_a_transition(folder):
    links = [link(f"Order {number} of 2026-03-0{number}", "/orders/7") for number in (1, 2, 3)]
    pages = {"/": ("Start", [heading("Start"), *links]), "/orders/7": ("Order 1", [heading("Order 1")])}
    run = made_run(folder, pages)
    assert sum(way.names_record for way in Transitions(run).own("/")) > 1
    listed = draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages["page-transitions.md"]
    assert listed.count("such as") == 1


def test_the_map_has_no_empty_label_which_mermaid_would_refuse():
    assert mermaid_label("\u200b") == "#8230;"


def test_a_control_below_the_picture_gets_an_arrow_at_its_edge(folder):
    far = link("Archive", "/archive")
    far.facts = Facts(box=Box(x=600, y=2000, width=80, height=20))
    run = made_run(folder, {"/": ("Start", [heading("Start"), far]), "/archive": ("Archive", [heading("Archive")])})
    draft = draft_manual(ManualSource.load(Workspace(folder), run.session_id))
    assert "select **Archive** (1 in the screenshot; scroll down)" in draft.pages["getting-started.md"]
    blank = io.BytesIO()
    Image.new("RGB", (1280, 800), "white").save(blank, "JPEG")
    left, top, right, _ = marked_area(io.BytesIO(draw(blank.getvalue(), draft.pictures["images/start.jpg"].marks)))
    assert 590 < left < right < 680
    assert top > 740


def test_choices_that_are_records_are_not_listed(folder):
    lists = {"Follows": ("Valve", "Pump", "Hose"), "Status": ("Open", "Paid")}
    run = shop(folder, edit=[Node(role="combobox", name=name, options=options) for name, options in lists.items()])
    page = draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages["orders.md"]
    assert "| **Follows** | A choice from the list, such as Valve |" in page
    assert "| **Status** | One of: Open or Paid |" in page


def test_fields_of_one_name_say_whose_they_are(folder):
    fields = [
        Node(role="textbox", name="Date", input_type="text", facts=Facts(form="form-1", field_name=name))
        for name in ("last_login_0", "date_joined_0")
    ]
    run = made_run(folder, {"/": ("Account", [heading("Account"), *fields])})
    text = "".join(draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages.values())
    assert "| **Last login: Date** |" in text
    assert "| **Date joined: Date** |" in text


def test_a_form_of_one_field_is_told_with_the_button_that_sends_it(folder):
    names = [("textbox", "Code"), ("button", "Redeem for 30 days"), ("button", "Cancel")]
    form = [Node(role=role, name=name, facts=Facts(form="form-1", submits="post")) for role, name in names]
    run = made_run(folder, {"/": ("Voucher", [heading("Voucher"), *form])})
    text = draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages["getting-started.md"]
    assert "| **Code** | Text |\n\nThen select **Redeem for 30 days**." in text


def test_a_copy_of_a_screen_has_no_section_and_its_links_lead_to_the_original(folder):
    run = made_run(folder, {"/": ("Start", [link("Mail", "/mail"), link("Post", "/post")])} | PLACES)
    run.screens[2].copy_of = "/mail"
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    text = "\n".join(draft_manual(ManualSource.load(Workspace(folder), run.session_id)).pages.values())
    assert "[Post]" not in text
    assert any("**Post**" in line and "[Mail](" in line for line in text.splitlines())
