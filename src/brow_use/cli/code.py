"""The commands that write test code and check it."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report

if TYPE_CHECKING:
    from brow_use.browser.launch import Options

app = typer.Typer()


class Language(StrEnum):
    TS = "ts"
    PYTHON = "python"


@app.command("page-objects")
def page_objects(
    run: options.RunKey,
    lang: Annotated[Language, typer.Option(help="For @playwright/test, or for pytest-playwright.")] = Language.TS,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: output/page, or output/page_py.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop unedited locators whose elements are gone.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write one class for each screen, and a smoke test. Keeps what you have edited. Needs no browser.

    \b
    brow-use page-objects latest --lang python --out tests/pages
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.generate.page_objects.generation import generate_page_objects

    done = generate_page_objects(workspace_here(), run, lang.value, out and out.absolute(), prune=prune)
    report(as_json, done.as_json(), done.lines())
    if done.unparsed:
        raise typer.Exit(1)


@app.command()
def tests(
    run: options.RunKey,
    lang: Annotated[Language, typer.Option(help="For @playwright/test, or for pytest-playwright.")] = Language.TS,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: output/tests, or output/tests_py.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Write tests of what the app does, through the page objects. Keeps what you have edited. Needs no browser.

    \b
    brow-use explore localhost:8000 --username anna --sandbox
    brow-use tests latest --lang python
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.generate.tests.writer import write_tests

    done = write_tests(workspace_here(), run, lang.value, out and out.absolute())
    report(as_json, done.as_json(), done.lines())
    if done.unparsed:
        raise typer.Exit(1)


@app.command()
@options.opens_browser
def verify(
    run: options.RunKey,
    base_url: options.BaseUrl = None,
    fix: Annotated[bool, typer.Option("--fix", help="Write the likely replacement of each failing locator.")] = False,
    lang: Annotated[Language | None, typer.Option(help="Default: each that has page objects.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "--dir", metavar="DIR", help="Default: where they were last written.")
    ] = None,
    username: options.Username = None,
    *,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Check just this class, Class.member or file. Repeatable; * is a wildcard."),
    ] = None,
    methods: Annotated[bool, typer.Option(help="Also click through each method that returns a page object.")] = True,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write JUnit XML.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=16, metavar="N", help="Tabs that work at once.")] = 1,
    browser: "Options",
    as_json: options.AsJson = False,
) -> None:
    """Check the page objects' locators and methods against the live app. Changes nothing in the app.

    \b
    BROW_USE_SECRET_PASSWORD=... brow-use verify latest --base-url localhost:8000
    brow-use verify latest --only 'Order*' --workers 4 --junit verify.xml
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.verify import verification
    from brow_use.verify.junit import write_junit

    workspace_here()
    has_login, out = options.brings_login(browser), out and out.absolute()
    request = verification.VerifyRequest(
        run, base_url, username, lang.value if lang else None, out, fix, has_login, only or (), methods, workers
    )
    done = with_driver(browser, lambda driver: verification.verify(driver, request, note))
    report(as_json, done.as_json(), done.lines())
    if junit:
        write_junit(done, junit.absolute())
    if not done.is_clean:
        raise typer.Exit(1)


@app.command()
def diff(
    before: Annotated[str, typer.Argument(metavar="RUN", help="The earlier run's id.")],
    after: Annotated[str, typer.Argument(metavar="RUN", help="The later run's id, or `latest`.")],
    as_json: options.AsJson = False,
) -> None:
    """List the screens, controls and links that changed, and which page objects that touches.

    \b
    brow-use diff explore-20270114-093012-k3f latest
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.verify.diff_report import diff_runs

    found = diff_runs(workspace_here(), before, after)
    report(as_json, found.as_json(), found.lines())
    if found.difference.changes:
        raise typer.Exit(1)


@app.command()
def baseline(run: options.RunKey, as_json: options.AsJson = False) -> None:
    """Keep a run as the run `baseline`, in a small file to commit, so that verify and diff work in a clean clone.

    \b
    brow-use baseline latest
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.extract.baseline import write_baseline

    workspace = workspace_here()
    path = write_baseline(workspace, run)
    file, size = workspace.relative(path), path.stat().st_size
    lines = [f"Wrote {file}, {size // 1024 + 1} kB. It has the text of each screen: commit it if that is no secret."]
    report(as_json, {"file": file, "bytes": size}, lines)


@app.command("setup-project")
def setup_project(
    base_url: options.BaseUrl = None,
    github: Annotated[bool, typer.Option("--github", help="Also write a GitHub Actions workflow.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Make or complete a Playwright TypeScript project in this folder. Keeps what is there, and installs nothing."""
    from dataclasses import asdict

    from brow_use.cli.current_workspace import workspace_here
    from brow_use.generate.project.setup import set_up_project

    project = set_up_project(workspace_here(), base_url, github=github)
    report(as_json, asdict(project), project.lines())
