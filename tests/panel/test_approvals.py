import pytest

from brow_use.panel.approvals import Need, need
from brow_use.server.registry import all_tools


def test_each_tool_that_acts_on_a_page_is_asked_about():
    tools = all_tools()
    asked = {name for name, tool in tools.items() if need(name, {}, reads_only=tool.reads_only) is not Need.NOTHING}
    acting = "click type fill_form select press_key drag upload handle_dialog evaluate permit write_workflow"
    assert asked >= set(acting.split())
    assert not asked & {"snapshot", "navigate", "screenshot", "extract_data"}


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("fetch", {}, Need.NOTHING),
        ("fetch", {"method": "post"}, Need.CHANGE),
        ("apps", {"action": "delete"}, Need.CHANGE),
        ("a_later_tool", {}, Need.CHANGE),
        ("permit", {}, Need.ALWAYS),
        ("sandbox", {}, Need.ALWAYS),
        ("skills", {"action": "read"}, Need.NOTHING),
        ("schedules", {"action": "save"}, Need.ALWAYS),
        ("tabs", {"action": "select"}, Need.ALWAYS),
    ],
)
def test_what_a_call_needs(name, arguments, expected):
    assert need(name, arguments, reads_only=False, is_users_tab=True) is expected
