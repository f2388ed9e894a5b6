"""Windows refuses to replace a file while a reader has it open. Here that refusal is played."""

from pathlib import Path

import pytest

from brow_use.model.errors import BrowUseError
from brow_use.workspace import files


@pytest.fixture
def held(tmp_path, monkeypatch):
    """`held(n)` gives a file whose replacement is refused n times."""

    def hold(times):
        refusals, replace = [PermissionError(13, "Access is denied")] * times, Path.replace

        def refusing(draft, target):
            if refusals:
                raise refusals.pop()
            return replace(draft, target)

        monkeypatch.setattr(files, "_BUSY_PAUSES", (0, 0, 0))
        monkeypatch.setattr(Path, "replace", refusing)
        (tmp_path / "runs.json").write_text("old")
        return tmp_path / "runs.json"

    return hold


def test_a_write_waits_for_a_reader(held):
    files.write_atomic(path := held(3), "new")
    assert path.read_text() == "new"


def test_a_file_that_stays_open_is_named_and_left_whole(held):
    with pytest.raises(BrowUseError, match=r"Cannot write .*runs\.json: Access is denied"):
        files.write_atomic(path := held(4), "new")
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
