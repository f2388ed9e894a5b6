import pytest

from brow_use.drive.action_log import ACTIONS_KEPT, LoggedAction
from brow_use.model.run import Run
from brow_use.model.step import Action
from brow_use.playbook import library
from brow_use.playbook.recording import record
from brow_use.results.report import Report
from brow_use.workspace.paths import Workspace


@pytest.mark.parametrize(("count", "is_remarked"), [(ACTIONS_KEPT - 1, False), (ACTIONS_KEPT, True)])
def test_a_playbook_from_a_full_log_says_that_its_first_steps_may_be_missing(folder, count, is_remarked):
    urls = [f"http://app.test/{number}" for number in range(count)]
    run = Run(session_id="long", command="run-instruction", intent="Open them all")
    report = Report(Workspace(folder), run.session_id)
    report.actions = [LoggedAction(Action(kind="navigate", url=url), url) for url in urls]
    library.keep_instruction(None, run, report)
    remark = f"# The log keeps the last {ACTIONS_KEPT:,} actions. Check that no first steps are missing."
    assert (remark in (folder / report.playbook).read_text("utf-8")) is is_remarked


def test_a_page_whose_url_held_a_token_is_left_out_with_a_remark():
    urls = ["http://app.test/enter?s=***", "http://app.test/orders"]
    recording = record([LoggedAction(Action(kind="navigate", url=url), url) for url in urls], None, "p")
    assert [step.url for step in recording.playbook.steps] == ["/orders"]
    assert recording.remarks == ["/enter was left out, since its URL held a token. Check that."]
