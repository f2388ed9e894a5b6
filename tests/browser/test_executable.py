import sys
from pathlib import Path

import pytest

from brow_use.browser import executable
from brow_use.browser.executable import find_browser
from brow_use.model.errors import BrowserError


@pytest.fixture(autouse=True)
def bare_machine(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("BROW_USE_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(executable, "_LINUX_PROGRAMS", ())


def program(path: Path) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)
    return str(path)


@pytest.mark.parametrize("setting", ["mine", "~/bin/mine", "./bin/mine"])
def test_the_setting_comes_first(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, setting: str) -> None:
    mine = program(tmp_path / "bin" / "mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROW_USE_BROWSER", setting)
    assert find_browser(program(tmp_path / "bundled")) == mine


@pytest.mark.parametrize("setting", ["nothing", "~/bin", "~/notes.txt"])
def test_a_wrong_setting_is_not_passed_over(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, setting: str) -> None:
    program(tmp_path / "bin" / "chromium")
    (tmp_path / "notes.txt").touch()
    monkeypatch.setenv("BROW_USE_BROWSER", setting)
    with pytest.raises(BrowserError, match=f"BROW_USE_BROWSER is '{setting}'"):
        find_browser()


def test_playwrights_chromium_is_preferred_once_it_is_installed(tmp_path: Path) -> None:
    installed, bundled = program(tmp_path / "bin" / "chromium"), tmp_path / "bundled"
    assert find_browser(str(bundled)) == installed
    assert find_browser(program(bundled)) == str(bundled)


def test_a_mac_app_is_found(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    program(tmp_path / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert find_browser().endswith("Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


def test_with_no_browser_one_line_gives_the_next_step() -> None:
    with pytest.raises(BrowserError, match=r"\ANo browser .* -m playwright install chromium.*\Z"):
        find_browser("/nowhere/chrome")
