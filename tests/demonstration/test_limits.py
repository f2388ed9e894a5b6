"""What a page can put into a recording, and where a refresh may write."""

import pytest
from pydantic import ValidationError

from brow_use.demonstration.gestures import Gesture, upload_name
from brow_use.demonstration.interpreting import masked_value
from brow_use.drive.rules import AccessLevel, Rules
from brow_use.policy.masking import Masker
from brow_use.policy.outgoing import Outgoing


def test_a_page_cannot_tell_of_a_script_or_of_a_path():
    with pytest.raises(ValidationError):
        Gesture(serial=1, at=0, kind="evaluate", value="alert(1)")
    assert [upload_name(name) for name in ("../results/x.csv", "..\\x.csv", "..")] == ["x.csv", "x.csv", "upload"]


@pytest.mark.parametrize(
    ("question", "stored"), [("Your password:", "accept ***"), ("Name of the folder", "accept Xk9-long-77")]
)
def test_the_answer_to_a_prompt_is_masked_if_it_asks_for_a_secret(question, stored):
    gesture = Gesture(serial=1, at=0, kind="handle_dialog", value="accept Xk9-long-77", names=[question])
    assert masked_value(gesture, Masker()) == stored


def test_a_sandboxed_replay_writes_only_to_the_host_that_was_named():
    rules = Rules(AccessLevel.ANYTHING, None)
    rules.sandbox_host = "copy.test"

    def passes(method, host, kind):
        request = Outgoing(
            method, f"http://{host}/orders/7/delete" if method == "POST" else f"http://{host}/", kind, {}, ""
        )
        return rules.judge(request) is None and not rules.is_needless(request)

    for kind in ("document", "fetch"):
        hosts = ("copy.test", "api.copy.test", "localhost", "shop.test", "notcopy.test")
        assert [passes("POST", host, kind) for host in hosts] == [True, True, True, False, False]
        assert passes("GET", "shop.test", kind)
