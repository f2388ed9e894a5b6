"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brow_use.model.errors import UsageError

if TYPE_CHECKING:
    from brow_use.browser.launch import Options

RunKey = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, or `latest`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="Use this profile's cookies and storage.")]
StorageState = Annotated[Path | None, typer.Option(metavar="FILE", help="Start from a Playwright storage state.")]
Headless = Annotated[
    bool | None, typer.Option("--headless/--headed", help="Hide or show the browser.", show_default=False)
]
Session = Annotated[bool, typer.Option("--session", help="Use your own Chrome, through the extension. See `pair`.")]
Username = Annotated[str | None, typer.Option(metavar="NAME", help="Sign in as NAME, with BROW_USE_SECRET_PASSWORD.")]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="Where the app runs now.")]
SandboxHost = Annotated[
    str | None, typer.Option(metavar="HOST", help="With --sandbox, the app's host if it is not this machine.")
]

_BROWSER = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
    for name, annotation, default in (
        ("profile", Profile, None),
        ("storage_state", StorageState, None),
        ("session", Session, False),
        ("headless", Headless, None),
    )
]


def opens_browser(command: Callable[..., None]) -> Callable[..., None]:
    """Offers the options that choose a browser, and hands them to the command as its keyword `browser`."""

    @wraps(command)
    def run(**given: Any) -> None:
        from brow_use.browser.launch import Options

        browser = Options(**{option.name: given.pop(option.name) for option in _BROWSER})
        command(**given, browser=browser)

    own = inspect.signature(command).parameters.values()
    offered = [new for old in own for new in (_BROWSER if old.name == "browser" else [old])]
    run.__signature__ = inspect.Signature(offered)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in offered}
    return run


def require_sandbox(sandbox: bool, sandbox_host: str | None) -> None:
    if sandbox_host and not sandbox:
        raise UsageError("--sandbox-host only confirms the host for --sandbox. Give both, or neither.")


def brings_login(browser: "Options") -> bool:
    """Tells whether the chosen browser may be signed in already."""
    return bool(browser.profile or browser.storage_state or browser.session)
