"""apps.json: the apps of a workspace, and which one is current."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlsplit

from pydantic import ValidationError

from brow_use.model.address import web_url
from brow_use.model.app import APPS_VERSION, App, AppsFile, Viewport
from brow_use.model.errors import NotFoundError, UsageError
from brow_use.policy.credentials import is_secret_header, looks_random
from brow_use.policy.session_urls import without_secrets
from brow_use.workspace.files import explain, locked, read_model, write_model
from brow_use.workspace.paths import Workspace
from brow_use.workspace.secrets import PLACEHOLDER


class Apps:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.state_file("apps.json")

    def read(self) -> AppsFile:
        return read_model(self._path, AppsFile, APPS_VERSION) if self._path.exists() else AppsFile()

    def current(self) -> App | None:
        """A mistyped id is an error: with no app, its `blur`, its origins and its other settings would not hold."""
        stored = self.read()
        if problem := _dangling(stored):
            raise UsageError(problem)
        return next((app for app in stored.apps if app.id == stored.current_app_id), None)

    def require_current(self) -> App:
        app = self.current()
        if app is None:
            raise UsageError("There is no current app. Give a URL, or choose an app with `apps use`.")
        return app

    def get(self, key: str) -> App:
        """Returns the app with this id or name."""
        return _find(self.read(), key)

    def create(self, url: str, name: str | None = None, settings: Mapping[str, object] | None = None) -> App:
        """Adds an app and makes it the current one. A name or a URL among the settings wins over the arguments."""
        settings = settings or {}
        name, url = str(settings.get("name") or name or ""), str(settings.get("url") or url)
        with self._editing() as stored:
            if name:
                _require_free(stored, name)
            return _add(stored, web_url(url), name, settings)

    def for_url(self, url: str) -> App:
        """Returns the app that the URL belongs to, registering it if it is new, and makes it the current one."""
        url = web_url(url)
        with self._editing() as stored:
            # Several apps may share an origin, each below a path of its own.
            below = [app for app in stored.apps if app.owns(url) and _folder(url).startswith(_top(app.url))]
            if not below:
                return _add(stored, without_secrets(url), None, {})
            app = max(below, key=lambda app: (app.url == url, len(_top(app.url)), app.id == stored.current_app_id))
            stored.current_app_id = app.id
            return app

    def update(self, key: str, settings: Mapping[str, object]) -> App:
        with self._editing() as stored:
            old = _find(stored, key)
            new = _checked({**_merged(old.model_dump(), settings), "id": old.id}, settings)
            if new.name.casefold() != old.name.casefold():
                _require_free(stored, new.name)
            stored.apps[stored.apps.index(old)] = new
            return new

    def use(self, key: str) -> App:
        with self._editing() as stored:
            app = _find(stored, key)
            stored.current_app_id = app.id
            return app

    def delete(self, key: str) -> App:
        """Forgets the app. Its runs and their files stay."""
        with self._editing() as stored:
            app = _find(stored, key)
            stored.apps.remove(app)
            if stored.current_app_id == app.id:
                stored.current_app_id = None
            return app

    @contextmanager
    def _editing(self) -> Iterator[AppsFile]:
        with locked(self._path):
            stored = self.read()
            before = stored.model_copy(deep=True)
            yield stored
            if stored != before:
                write_model(self._path, stored)
                self._workspace.keep_private_data_out_of_git()


def listing(stored: AppsFile) -> list[str]:
    lines = [
        f"{'*' if app.id == stored.current_app_id else ' '} {app.id}: {app.name}, {app.url}"
        + (f", as {app.username}" if app.username else "")
        + (f". {app.description}" if app.description else "")
        for app in stored.apps
    ]
    return [*(lines or ["No apps yet."]), *filter(None, [_dangling(stored)])]


def _dangling(stored: AppsFile) -> str:
    ids = [app.id for app in stored.apps]
    if not stored.current_app_id or stored.current_app_id in ids:
        return ""
    remedy = f"Choose one with `apps use`: {', '.join(ids)}." if ids else "Remove it, or create the app."
    return f"currentAppId in apps.json is {stored.current_app_id!r}, which is no app's id. {remedy}"


def _merged(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    """Merges settings deeply, so that setting browser.locale keeps browser.viewport. None restores a key's default."""
    merged = dict(old)
    for key, value in new.items():
        before = merged.get(key)
        merged[key] = _merged(before, value) if isinstance(before, Mapping) and isinstance(value, Mapping) else value
    return {key: value for key, value in merged.items() if key not in new or value is not None}


def _add(stored: AppsFile, url: str, name: str | None, settings: Mapping[str, object]) -> App:
    name = name or urlsplit(url).netloc.rpartition("@")[2] + _top(url).rstrip("/")
    stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-")[:60] or "app"
    taken = {app.id for app in stored.apps}
    free = next(i for n in range(1, len(taken) + 2) if (i := stem if n == 1 else f"{stem}-{n}") not in taken)
    app = _checked({**settings, "id": free, "name": name, "url": url}, {**settings, "url": url})
    stored.apps.append(app)
    stored.current_app_id = app.id
    return app


def _require_free(stored: AppsFile, name: str) -> None:
    if any(app.name.casefold() == name.casefold() for app in stored.apps):
        raise UsageError(f"There is already an app named {name!r}. Choose another name, or update that one.")


def _checked(values: Mapping[str, object], given: Mapping[str, object]) -> App:
    known = [str(field.alias) for field in App.model_fields.values()]
    if unknown := [name for name in given if name not in known]:
        raise UsageError(f"{unknown[0]!r} is not a setting of an app. The settings are: {', '.join(known[1:])}.")
    if "id" in given and given["id"] != values["id"]:
        raise UsageError("An app's id cannot be set: it is made from its first name, and runs refer to it. Set `name`.")
    _check_viewport(given)
    try:
        app = App.model_validate(values)
    except ValidationError as error:
        raise UsageError(f"The app's settings are not valid: {explain(error)}.") from None
    if urlsplit(app.url).password:
        raise UsageError("An app's URL must not hold a password. Use the setting browser.basicAuth.")
    _refuse_secrets(app, given)
    return app


def _refuse_secrets(app: App, given: Mapping[str, object]) -> None:
    """Refuses new settings that hold a secret, since apps.json is meant to be committed."""
    browser = given.get("browser")
    settings = browser if isinstance(browser, Mapping) else {}
    headers = (name for name in settings.get("headers") or () if is_secret_header(name))
    places = [f"header {name}" for name in headers if _holds_token(app.browser.headers.get(name, ""))]
    if "url" in given and without_secrets(app.url) != app.url:
        places.append("URL")
    if places:
        raise UsageError(
            f"An app's {places[0]} must not hold a secret, since apps.json is meant to be committed. "
            "Write {secret:NAME} in its place, and set BROW_USE_SECRET_NAME."
        )


def _holds_token(value: str) -> bool:
    return any(map(looks_random, re.split(r"[\s;]+", PLACEHOLDER.sub(" ", value))))


def _check_viewport(given: Mapping[str, object]) -> None:
    """Refuses unknown keys in a new viewport. The model does not, so that a stored file with such keys still opens."""
    browser = given.get("browser")
    viewport = browser.get("viewport") if isinstance(browser, Mapping) else None
    known = list(Viewport.model_fields)
    if isinstance(viewport, Mapping) and (unknown := [name for name in viewport if name not in known]):
        raise UsageError(f"{unknown[0]!r} is not a setting of browser.viewport. The settings are: {', '.join(known)}.")


def _find(stored: AppsFile, key: str) -> App:
    named = [a for a in stored.apps if a.id == key] or [a for a in stored.apps if a.name.casefold() == key.casefold()]
    if not named:
        known = ", ".join(app.id for app in stored.apps)
        raise NotFoundError(f"There is no app {key!r}. " + (f"Known apps: {known}." if known else "Create one first."))
    return named[0]


def _folder(url: str) -> str:
    return urlsplit(url).path.rstrip("/") + "/"


def _top(url: str) -> str:
    """Returns an app's path prefix: `/admin/` for an app at /admin/, and `/` for one at a page such as /user/login."""
    path = urlsplit(url).path
    return path if path.endswith("/") else "/"
