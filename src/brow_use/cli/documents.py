"""document and view."""

from pathlib import Path
from typing import Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report

app = typer.Typer()


@app.command()
def document(
    run: options.RunKey,
    update: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Bring this manual up to the run, and keep its edited prose.")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Also write manual.html, one file to send to someone.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start anew; edited pages are renamed to NAME.bak.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write the user manual of a run's app. Needs no browser.

    \b
    brow-use document latest --html
    brow-use document latest --update docs/manual
    """
    from brow_use.cli.place import workspace_here
    from brow_use.generate.manual.writer import write_manual

    workspace = workspace_here()
    manual = write_manual(workspace, run, update=update, html=html, fresh=fresh)
    folder, copy = workspace.relative(manual.folder), manual.html and workspace.relative(manual.html)
    features = [
        {"file": f"{feature.name}.md", "title": feature.title, "screens": [screen.id for screen in feature.screens]}
        for feature in manual.features
    ]
    screens = sum(len(feature.screens) for feature in manual.features)
    lines = [f"{screens} screens in {len(features)} features.", f"{folder}/README.md", *([copy] if copy else [])]
    lines += [f"Kept the edits in {', '.join(manual.edited)}."] if manual.edited else []
    data = {"sessionId": manual.session_id, "docs": folder, "html": copy, "features": features}
    report(as_json, data | {"edited": manual.edited, "notes": manual.notes}, lines)
    for text in manual.notes:
        note(text)
