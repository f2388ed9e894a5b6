"""Writes the skill that teaches an agent `browser` and `data`, from those commands' own declarations."""

import hashlib
import os
import re
from pathlib import Path

import typer
from typer.core import TyperOption

from brow_use.cli import live
from brow_use.daemon.invocation import summaries
from brow_use.model.errors import RefusedError
from brow_use.templating import templates
from brow_use.workspace.files import write_atomic

_DATA_OPTIONS = ("search", "filters", "columns", "details", "limit", "kind", "out")
_SEAL = re.compile(rb"\n<!-- Written by brow-use install-skill: (\w+) -->\n\Z")


def install(project: Path | None, *, force: bool) -> list[Path]:
    """Writes the skill for both agents, or for neither if the user has edited one of the files."""
    claude = project / ".claude" if project else Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    folders = (claude, (project or Path.home()) / ".agents")
    paths = [(folder / "skills" / "brow-use" / "SKILL.md").resolve() for folder in folders]
    if not force and (edited := next((path for path in paths if path.exists() and not _is_ours(path)), None)):
        raise RefusedError(f"{edited} has been edited, so nothing was written. Move it away, or give --force.")
    body = skill_text().encode()
    for path in paths:
        write_atomic(path, body + f"\n<!-- Written by brow-use install-skill: {_digest(body)} -->\n".encode())
    return paths


def skill_text() -> str:
    command = typer.main.get_group(live.app).commands["data"]
    told = [one for one in command.params if isinstance(one, TyperOption) and one.name in _DATA_OPTIONS]
    options = {f"{option.opts[0]} {option.metavar or ''}".strip(): option.help for option in told}
    return templates("cli").get_template("SKILL.md.j2").render(verbs=summaries(), data_options=options)


def _is_ours(path: Path) -> bool:
    content = path.read_bytes().replace(b"\r\n", b"\n")
    seal = _SEAL.search(content)
    return seal is not None and seal[1].decode() == _digest(content[: seal.start()])


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:12]
