"""The commands `serve`, `apps`, `runs`, `profiles`, `login`, `pair`, `doctor` and `install-plugin`."""

import gc
import json
from pathlib import Path
from typing import Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report
from brow_use.model.errors import UsageError

app = typer.Typer()
apps = typer.Typer()
app.add_typer(apps, name="apps")

AppKey = Annotated[str, typer.Argument(metavar="APP", help="An app's id or name.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="A setting: username=anna, browser.locale=de, blur='[\".iban\"]'. Repeatable.",
    ),
]


@app.command()
def serve() -> None:
    """Run the MCP server on standard input and output."""
    # The imports make many objects and no garbage. Looking for some would take a tenth of the start.
    gc.disable()
    from brow_use.server.stdio import serve

    gc.freeze()
    gc.enable()
    serve()


@apps.callback(invoke_without_command=True)
def _apps(context: typer.Context, as_json: options.AsJson = False) -> None:
    """List the workspace's apps, or change them.

    \b
    brow-use apps create localhost:8000 --name Shop --set username=anna
    """
    if context.invoked_subcommand is None:
        list_apps(as_json)


@apps.command("list")
def list_apps(as_json: options.AsJson = False) -> None:
    """List the apps. A star marks the current one."""
    from brow_use.workspace.apps import Apps, listing
    from brow_use.workspace.paths import Workspace

    stored = Apps(Workspace.here()).read()
    report(as_json, stored.model_dump(mode="json"), listing(stored))


@apps.command()
def create(
    url: str,
    name: Annotated[str | None, typer.Option(help="Default: from the URL.")] = None,
    description: Annotated[str, typer.Option(help="What the app is for.")] = "",
    settings: Settings = None,
    as_json: options.AsJson = False,
) -> None:
    """Add an app, and make it the current one."""
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.paths import Workspace

    made = Apps(Workspace.here()).create(url, name, {"description": description, **_parse(settings)})
    report(as_json, made.model_dump(mode="json"), [f"Created {made.id}; it is the current app."])


@apps.command()
def update(key: AppKey, settings: Settings = None, as_json: options.AsJson = False) -> None:
    """Change an app's settings."""
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.paths import Workspace

    changed = Apps(Workspace.here()).update(key, _parse(settings))
    report(as_json, changed.model_dump(mode="json"), [changed.model_dump_json(indent=2, exclude_defaults=True)])


@apps.command()
def use(key: AppKey) -> None:
    """Make an app the current one."""
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.paths import Workspace

    print(f"The current app is {Apps(Workspace.here()).use(key).id}.")


@apps.command()
def delete(key: AppKey) -> None:
    """Forget an app. Its runs and their files stay."""
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.paths import Workspace

    print(f"Deleted {Apps(Workspace.here()).delete(key).id}.")


@app.command()
def runs(as_json: options.AsJson = False) -> None:
    """List the workspace's runs, the newest first."""
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.workspace.runs import Runs, listing

    found = Runs(workspace_here()).all()[::-1]
    report(as_json, {"runs": [run.model_dump(mode="json") for run in found]}, listing(found))


@app.command()
def profiles(
    delete: Annotated[str | None, typer.Option(metavar="NAME", help="Delete this profile.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the browser profiles."""
    from brow_use.browser.profiles import Profile, profile_names

    if delete:
        Profile(delete).delete()
        note(f"Deleted the profile {delete}.")
    names = profile_names()
    report(as_json, {"profiles": names}, names or ["No profiles yet. Make one with `brow-use login --profile NAME`."])


@app.command()
def login(
    url: Annotated[str | None, typer.Argument(help="Default: the current app.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Keep the login in this profile.")] = None,
    save_state: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the app's sign-in state for Playwright.")
    ] = None,
    username: options.Username = None,
    storage_state: options.StorageState = None,
    headless: options.Headless = None,
) -> None:
    """Sign in once, by hand or with --username, and keep the login.

    \b
    brow-use login localhost:8000 --profile work
    brow-use login --username anna --save-state auth.json
    """
    from brow_use.browser.launch import Options
    from brow_use.cli.driving import with_driver
    from brow_use.cli.login import log_in

    if not profile and not save_state:
        raise UsageError("Say where to keep the login: --profile NAME, or --save-state FILE.")
    by_hand = username is None and not (headless and profile)
    chosen = Options(
        profile=profile, storage_state=storage_state, headless=False if by_hand and headless is None else headless
    )
    with_driver(chosen, lambda driver: log_in(driver, url, username, save_state, by_hand=by_hand))
    print(
        " ".join(
            [f"The profile {profile} holds the login."] * bool(profile) + [f"Wrote {save_state}."] * bool(save_state)
        )
    )


@app.command()
def pair(
    new_key: Annotated[bool, typer.Option("--new-key", help="Replace the pairing key.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Prepare the Chrome extension for session mode, and show how to load it."""
    from brow_use.bridge import pairing

    folder = pairing.pair(new_key=new_key)
    steps = [*pairing.pairing_steps(folder), "Test it with `brow-use doctor --session`."]
    lines = [
        f"The extension is in {folder}",
        "That folder holds your pairing key: do not share it. If Chrome has it already, it updates itself. Otherwise:",
        *(f"  {number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    report(as_json, {"folder": str(folder), "steps": steps}, lines)


@app.command()
def doctor(
    profile: options.Profile = None,
    session: options.Session = False,
    headless: options.Headless = None,
    as_json: options.AsJson = False,
) -> None:
    """Test the workspace, the browser and the current app, and name what is broken.

    With --session, test each link to your own Chrome: server, socket, pairing, version and tab.
    """
    from brow_use.browser.launch import Options
    from brow_use.cli.driving import with_driver
    from brow_use.drive.health import check_health

    checks = with_driver(Options(profile=profile, headless=headless, session=session), check_health)
    healthy = all(check.ok for check in checks)
    report(as_json, {"ok": healthy, "checks": [check.model_dump() for check in checks]}, map(str, checks))
    raise typer.Exit(0 if healthy else 1)


@app.command()
def install_plugin(remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False) -> None:
    """Register the plugin `bu` with Claude Code."""
    from brow_use.cli import plugin_install

    print("\n".join(plugin_install.uninstall_plugin() if remove else plugin_install.install_plugin()))


def _parse(settings: list[str] | None) -> dict[str, object]:
    parsed: dict[str, object] = {}
    for setting in settings or []:
        key, equals, text = setting.partition("=")
        if not equals:
            raise UsageError(f"--set takes KEY=VALUE, not {setting!r}.")
        try:
            value = json.loads(text) if text[:1] in '[{"' or text == "null" else text
        except ValueError:
            value = text
        *outer, last = key.split(".")
        place = parsed
        for name in outer:
            inner = place.setdefault(name, {})
            if not isinstance(inner, dict):
                raise UsageError(f"{name} is set twice.")
            place = inner
        place[last] = value
    return parsed
