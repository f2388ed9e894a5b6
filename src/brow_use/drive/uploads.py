"""Uploads files."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from playwright.async_api import FilePayload
from playwright.async_api import TimeoutError as PlaywrightTimeout

from brow_use.drive import pointer
from brow_use.drive.actor import ACT_MS, TabActor
from brow_use.drive.outcome import Outcome
from brow_use.drive.targets import Target
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.step import Action
from brow_use.workspace import settings
from brow_use.workspace.paths import Workspace

_LARGEST = 50 * 2**20


async def upload(actor: TabActor, target: Target, paths: Sequence[str]) -> Outcome:
    """Gives the files to `target`, which is a file field or whatever opens the file chooser."""
    files = [allowed_file(actor.workspace, path) for path in paths]
    if sum(file.stat().st_size for file in files) >= _LARGEST:
        raise RefusedError(
            f"Refused: an upload must be under {_LARGEST // 2**20} MB in all. Send fewer or smaller files."
        )
    # As contents, since the browser may run on another machine.
    payloads = [
        FilePayload(
            name=f.name, mimeType=mimetypes.guess_type(f.name)[0] or "application/octet-stream", buffer=f.read_bytes()
        )
        for f in files
    ]
    element = await actor.find(target)
    element.require_enabled()
    is_field = element.control.input_type == "file"
    if is_field:
        actor.rules.begin_action()
    else:
        element = await pointer.pressable(actor, target)
        actor.check_press(element)
    actor.rules.check_entry(element.control, is_live=actor.tab.is_live)

    async def work() -> str:
        if is_field:
            await element.handle.set_input_files(payloads, timeout=ACT_MS)
        else:
            try:
                async with actor.tab.page.expect_file_chooser(timeout=ACT_MS) as opening:
                    await pointer.press(element)
            except PlaywrightTimeout:
                raise ActionError(
                    f"{element} was clicked, but opened no file chooser. Try the target input[type=file]."
                ) from None
            await (await opening.value).set_files(payloads, timeout=ACT_MS)
        return f"Gave the page {', '.join(file.name for file in files)}."

    value = "\n".join(actor.workspace.relative(file) for file in files)
    return await actor.perform(Action(kind="upload", control=element.control, value=value), work())


def allowed_file(workspace: Workspace, typed: str) -> Path:
    """Finds the file that a path names, and refuses one that may not be given to a page."""
    # A playbook's paths start at the workspace. Someone who works in a folder below it may start there.
    places = [(base / typed).resolve() for base in (workspace.root, Path.cwd())]
    path = next((place for place in places if place.is_file()), places[0])
    own = workspace.output() if workspace.warning else workspace.root.resolve()
    folders = [own, *settings.upload_folders()]
    if not any(path.is_relative_to(folder) for folder in folders) or path.is_relative_to(settings.home().resolve()):
        if workspace.warning:
            raise RefusedError(
                f"Refused: {typed} is not uploaded. {workspace.warning} Or name the file's folder in "
                "BROW_USE_UPLOAD_DIRS."
            )
        raise RefusedError(
            f"Refused: {typed} lies outside the workspace. Copy it there, or name its folder in BROW_USE_UPLOAD_DIRS."
        )
    if not path.is_file():
        raise NotFoundError(f"There is no file {typed} in {workspace.root}.")
    return path
