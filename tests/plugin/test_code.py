"""The code commands, through the real Claude Code CLI. The model is scripted: this proves the wiring only."""

import json

import pytest

from brow_use.server.registry import all_tools
from tests.support.claude import bu, run_claude
from tests.support.generated import shop

pytestmark = pytest.mark.slow


def test_the_page_object_command_may_generate_and_merge_and_use_no_browser(folder):
    shop(folder)
    added = "class HelpPage { async ask() { await this.askUs(); } }"
    script = [
        bu("generate_page_objects"),
        bu("write_page_object", name="HelpPage", content=added),
        bu("snapshot"),
        "Done.",
    ]
    run = run_claude("/bu:generate-page-objects", script, folder)
    assert [result.is_error for result in run.tool_results] == [False, False, True]
    assert "async ask()" in (folder / "output/page/help-page.ts").read_text("utf-8")


def test_the_workflow_command_may_write_a_workflow(folder):
    shop(folder)
    steps = [{"action": "goto", "target": "Orders"}, {"action": "click", "target": "Edit", "row": "{order}"}]
    call = bu("write_workflow", name="editOrder", goal="Edit an order", parameters={"order": "string"}, steps=steps)
    run = run_claude("/bu:generate-workflow-function edit an order", [call, "Done."], folder)
    assert [result.is_error for result in run.tool_results] == [False]
    assert "editOrder(page: Page, order: string)" in (folder / "output/workflow/edit-order-workflow.ts").read_text(
        "utf-8"
    )


def test_the_tools_need_no_browser_and_little_room():
    tools = [all_tools()[name] for name in ("generate_page_objects", "write_page_object", "write_workflow")]
    listed = [{"name": tool.name, "description": tool.description, "inputSchema": tool.schema} for tool in tools]
    assert {tool.kind for tool in tools} == {"file"}
    assert len(json.dumps(listed)) <= 3500
