"""Which installer is chosen. None is really run."""

import sys

import pytest

from brow_use.model.errors import BrowserError
from scripts import ensure_browser


@pytest.fixture
def commands(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """What was run, on a Linux with apt that has no browser until one is installed."""
    ran: list[str] = []

    def find() -> str:
        if not any("chromium" in command for command in ran):
            raise BrowserError("No browser.")
        return "chromium"

    monkeypatch.delenv("BROW_USE_BROWSER", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(ensure_browser, "_find", find)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr("subprocess.run", lambda command, **_: ran.append(" ".join(command)))
    return ran


@pytest.mark.parametrize(
    ("system", "user", "endings"),
    [
        ("debian", 0, ["apt-get update -qq", "chromium fonts-liberation"]),
        ("debian", 1000, ["playwright install chromium"]),
        ("ubuntu", 0, ["playwright install --with-deps chromium"]),
    ],
)
def test_a_browser_is_installed_once(
    commands: list[str], monkeypatch: pytest.MonkeyPatch, system: str, user: int, endings: list[str]
) -> None:
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": system})
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    ensure_browser.main()
    ensure_browser.main()
    assert all(command.endswith(ending) for command, ending in zip(commands, endings, strict=True)), commands


def test_a_wrong_setting_installs_nothing(commands: list[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("BROW_USE_BROWSER", "nothing")
    with pytest.raises(SystemExit, match="No browser"):
        ensure_browser.main()
    assert commands == []
