import json

from brow_use.server.registry import all_tools
from brow_use.server.stdio import listed
from scripts.tool_reference import REFERENCE, reference


def test_the_reference_is_not_stale():
    assert REFERENCE.read_text("utf-8") == reference(), "Run `make docs`."


def test_the_whole_tool_list_is_under_28000_characters():
    tools = [listed(tool).model_dump(by_alias=True, exclude_none=True) for tool in all_tools().values()]
    assert len(json.dumps(tools, ensure_ascii=False)) < 28_000
    assert all(tool["description"] for tool in tools)
