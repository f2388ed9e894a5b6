"""/bu:document through the real Claude Code CLI. The model is scripted, so this proves the wiring only."""

import pytest

from tests.support.claude import bu, run_claude
from tests.support.made_run import heading, made_run

pytestmark = pytest.mark.slow


def test_the_command_may_write_the_manual_and_use_no_browser(folder):
    made_run(folder, {"/": ("Start", [heading("Start")])})
    page = "# First steps\n\n![Start](images/start.jpg)\n"
    script = [
        bu("generate_docs"),
        bu("read_observed_edges"),
        bu("write_feature_doc", name="getting-started", content=page),
        bu("snapshot"),
        "Done.",
    ]
    run = run_claude("/bu:document", script, folder)
    assert [result.is_error for result in run.tool_results] == [False, False, False, True]
    assert (folder / "output/docs/explore-made/getting-started.md").read_text("utf-8") == page
