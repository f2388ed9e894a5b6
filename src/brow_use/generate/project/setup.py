"""Creates or completes a Playwright project in the workspace, and keeps what is there."""

import json
import re
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from brow_use.generate.code.chain import Chain, Param
from brow_use.generate.code.printer import TypeScript
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.history import load_history
from brow_use.generate.inventory.login import login_parts, login_screen
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.page_objects.access import access_of
from brow_use.generate.page_objects.support import support_file
from brow_use.model.address import origin_of, web_url
from brow_use.model.app import App
from brow_use.model.errors import DamagedFileError
from brow_use.templating import templates
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_FOLDERS = ("tests", "output/page", "output/workflow")
_IGNORED = ("node_modules/", "test-results/", "playwright-report/", "playwright/.auth/")
_SCRIPTS = {"test": "playwright test", "typecheck": "tsc --noEmit"}
_SETUP = "tests/auth.setup.ts"
_ACCESS = "tests/access.ts"
_WORKFLOW = ".github/workflows/playwright.yml"
_NO_APP = "http://localhost:3000"


@dataclass
class Project:
    created: list[str] = field(default_factory=list)
    completed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        lists = (("Created", self.created), ("Added to", self.completed), ("Kept as it is", self.kept))
        lines = [f"{title}: {', '.join(files)}" for title, files in lists if files]
        offer = "With --github, it also writes a GitHub Actions workflow that runs the tests."
        return [
            *lines,
            *self.notes,
            *([] if _WORKFLOW in (*self.created, *self.kept) else [offer]),
            "Next: npm install && npx playwright install chromium && npm test",
            "To use a browser that you have in place of that download, set BROW_USE_BROWSER to its executable.",
        ]


def set_up_project(workspace: Workspace, base_url: str | None = None, *, github: bool = False) -> Project:
    root, project = workspace.root, Project()
    app = Apps(workspace).current()
    url = web_url(base_url) if base_url else origin_of(app.url) if app else _NO_APP
    package = _package(workspace)  # First, so that a damaged one stops everything before anything is written.
    sign_in = _sign_in(workspace, app) if app else None
    config = next((path.name for path in sorted(root.glob("playwright.config.*"))), None)
    if package is not None:
        (project.completed if (root / "package.json").exists() else project.created).append("package.json")
        write_atomic((root / "package.json").resolve(), package)
    else:
        project.kept.append("package.json")
    wanted = ["tsconfig.json", config or "playwright.config.ts", *[_SETUP] * bool(sign_in and not config)]
    access = access_of(app, TypeScript()) if app else None
    wanted += [_ACCESS] * bool(not config and (sign_in or (access and access.variables)))
    values = {"p": TypeScript(), "url": url.rstrip("/"), "access": access, "sign_in": sign_in}
    wanted += [_WORKFLOW] * github
    secrets = [*["BROW_USE_SECRET_PASSWORD"] * bool(sign_in), *(access.variables if access else ())]
    values |= {"secrets": list(dict.fromkeys(secrets)), "expression": "${{{{ {} }}}}".format}
    for name in wanted:
        if (root / name).exists():
            project.kept.append(name)
            continue
        if name == _ACCESS:
            text = support_file("support/access.ts", "ts")
        else:
            text = templates("generate.project").get_template(f"{name.rpartition('/')[2]}.j2").render(values)
        write_atomic(root / name, text)
        project.created.append(name)
    for name in _FOLDERS:
        if not (root / name).exists():
            (root / name).mkdir(parents=True)
            project.created.append(f"{name}/")
    _ignore(workspace, project)
    if sign_in:
        project.notes.append("The tests sign in with the password in BROW_USE_SECRET_PASSWORD. Set it first.")
    if access and access.variables:
        project.notes.append(f"The tests need {', '.join(access.variables)} to reach the app.")
    if access and access.headers:
        project.notes.append("A test sends the app's headers if it imports `test` from the page objects' fixtures.ts.")
    if github and secrets:
        project.notes.append(f"Give the repository the secrets {', '.join(dict.fromkeys(secrets))}.")
    if config:
        text = (root / config).read_text("utf-8", "replace")
        if "baseURL" not in text:
            project.notes.append(f"{config} sets no baseURL. Add `baseURL: '{url.rstrip('/')}'` under `use`.")
        if "testDir" in text and "output" not in text:
            project.notes.append(
                f"{config} does not look in output/page. Write the page objects into its testDir with --out."
            )
        elif "output/page" in text and "output/tests" not in text:
            project.notes.append(f"{config} does not look in output/tests. Add a project with that testDir.")
        if "storageState" not in text and app and app.username:
            project.notes.append(
                f"{config} has no sign-in state. Import `test` from the page objects' fixtures.ts to get one."
            )
    elif not (app or base_url):
        project.notes.append(f"There is no current app, so the base URL is {_NO_APP}. Change it, or set BASE_URL.")
    return project


def _package(workspace: Workspace) -> bytes | None:
    """Returns the new content of package.json, or None if it lacks nothing."""
    path = workspace.root / "package.json"
    name = re.sub(r"[^a-z0-9]+", "-", workspace.root.name.lower()).strip("-") or "tests"
    try:
        saved = path.read_bytes() if path.exists() else b""
        data: dict[str, Any] = json.loads(saved) if path.exists() else {"name": name, "private": True}
        sections = [data.get(key, {}) for key in ("scripts", "dependencies", "devDependencies")]
        if not all(isinstance(section, dict) for section in sections):
            raise ValueError("scripts and dependencies must be objects")
    except (ValueError, AttributeError) as error:
        cause = "it holds no object" if isinstance(error, AttributeError) else error
        raise DamagedFileError(f"Cannot read {path}: {cause}. Nothing was changed; fix it and try again.") from None
    scripts, needed, developed = sections
    playwright = ".".join(version("playwright").split(".")[:2])
    tools = {"@playwright/test": f"^{playwright}.0", "@types/node": "^20.0.0", "typescript": ">=5.4.0"}
    more_tools = {key: wanted for key, wanted in tools.items() if key not in needed and key not in developed}
    more_scripts = {key: script for key, script in _SCRIPTS.items() if key not in scripts}
    if not any("playwright test" in str(script) for script in (scripts | more_scripts).values()):
        more_scripts |= {"test:e2e": _SCRIPTS["test"]} if "test:e2e" not in scripts else {}
    if not more_tools and not more_scripts:
        return None
    data |= {"scripts": scripts | more_scripts, "devDependencies": developed | more_tools}
    indent = re.search(rb"(?m)^[ \t]+", saved)
    written = json.dumps(data, indent=indent[0].decode() if indent else 2, ensure_ascii=False) + "\n"
    return written.replace("\n", "\r\n" if b"\r\n" in saved else "\n").encode()


def _ignore(workspace: Workspace, project: Project) -> None:
    path = workspace.root / ".gitignore"
    old = path.read_bytes() if path.exists() else b""
    known = {line.strip().strip("/") for line in old.decode("utf-8", "replace").splitlines()}
    if missing := [line for line in _IGNORED if line.strip("/") not in known]:
        (project.completed if path.exists() else project.created).append(".gitignore")
        gap = b"\n" * (bool(old) and not old.endswith(b"\n"))
        write_atomic(path.resolve(), old + gap + "\n".join([*missing, ""]).encode())


def _sign_in(workspace: Workspace, app: App) -> dict[str, object] | None:
    """Returns the template values for tests/auth.setup.ts, or None if no run of the app has signed in."""
    runs = [run for run in Runs(workspace).all() if run.app_id == app.id and workspace.trace(run.session_id).exists()]
    app_map = load_history(workspace, runs[-1].session_id) if runs else None
    screen = login_screen(app_map) if app_map else None
    if app_map is None or screen is None or screen.route:
        return None
    address, form = address_of(screen, app_map), login_parts(parts_of(screen, Records(app_map)))
    url = "".join(address.samples[part] if isinstance(part, Param) else part for part in address.text.parts)
    steps, password = form.steps(lambda part: part.chain)
    return {
        "steps": [Chain().then("goto", url), *steps],
        "password": password,
        "asks_for_name": form.username is not None,
        "username": app_map.app.username or app.username,
    }
