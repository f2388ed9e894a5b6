"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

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
