"""What fill_form says when it is cut off. tools/test_fields.py has it with a browser."""

from unittest import mock

import pytest

from brow_use.bridge.connection import ConnectionLostError
from brow_use.server.call import State
from brow_use.server.dispatcher import Dispatcher
from brow_use.workspace.paths import Workspace


@pytest.mark.parametrize(
    ("done", "expected"), [(0, "Filled 0 of 1 fields, and did not submit."), (1, "Filled 1 of 1 fields.")]
)
async def test_a_lost_connection_is_named_and_a_click_that_was_tried_is_not_called_unsent(folder, done, expected):
    state = State(Workspace(folder))
    state.started_driver = mock.Mock(
        act=mock.AsyncMock(side_effect=[*[mock.Mock(entry=None)] * done, ConnectionLostError()])
    )
    state.started_driver.pool.in_use = None
    state.started_driver.take_warnings.return_value = []
    form = {"fields": [{"target": "#name", "value": "Anna"}], "submit": "#save"}
    result = await Dispatcher(state).call("fill_form", form, lambda *_: None)
    assert result.is_error
    assert result.reply.text == f"{expected} {ConnectionLostError()}"
