"""What `/` offers: the plugin's commands, and the skills in the user's library."""

import io
import logging
import re
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from brow_use.model.errors import DamagedFileError, NotFoundError, UsageError
from brow_use.panel.records import Brief, Json
from brow_use.workspace import settings
from brow_use.workspace.files import write_atomic

_log = logging.getLogger(__name__)
_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
_CALLED = re.compile(r"/((?:bu:)?[a-z0-9][a-z0-9-]*)(?:\s+|$)")
_HEAD = re.compile(r"---\n(.*?)\n---\n", re.DOTALL)
_PLUGIN_PREFIX = "mcp__plugin_bu_bu__"
# A chat is always in the user's Chrome, and under Browser only it has no shell.
_TERMINAL_ONLY = frozenset({"use-session", "use-managed-browser", "setup-project"})


def briefs() -> list[Brief]:
    return [*skills(), *commands()]


def commands() -> list[Brief]:
    package = Path(__file__).resolve().parents[1]
    carried = package / "marketplace" / "plugin" / "commands"
    folder = carried if carried.is_dir() else package.parents[1] / "plugin" / "commands"
    found = []
    for path in sorted(folder.glob("*.md"), key=lambda path: path.stem):
        if path.stem not in _TERMINAL_ONLY:
            head, text = _parts(path)
            found.append(
                Brief(
                    name=f"bu:{path.stem}",
                    kind="command",
                    description=str(head.get("description", "")),
                    hint=str(head.get("argument-hint", "")),
                    text=text.replace(_PLUGIN_PREFIX, "").replace("AskUserQuestion", "`ask_user`"),
                    barred=re.findall(rf"{_PLUGIN_PREFIX}(\w+)", str(head.get("disallowed-tools", ""))),
                )
            )
    return found


def skills() -> list[Brief]:
    found = []
    for path in sorted(_library().glob("*/SKILL.md")):
        if not _NAME.fullmatch(path.parent.name):
            continue
        try:
            head, text = _parts(path)
        except (OSError, DamagedFileError) as error:
            _log.warning("A skill was left out: %s", error)
            continue
        description = str(head.get("description", ""))
        found.append(Brief(name=path.parent.name, kind="skill", description=description, text=text))
    return found


def save_skill(name: str, description: str, text: str) -> None:
    if not text.strip():
        raise UsageError(f"The skill {name} has no text. Write what the agent is to do.")
    head = io.StringIO()
    YAML().dump({"name": name, "description": " ".join(description.split())}, head)
    write_atomic(_skill_file(name), f"---\n{head.getvalue()}---\n\n{text.strip()}\n")


def delete_skill(name: str) -> None:
    path = _skill_file(name)
    if not path.exists():
        raise NotFoundError(f"There is no skill {name}. List the skills first.")
    path.unlink()
    if not any(path.parent.iterdir()):
        path.parent.rmdir()


def brief_for(text: str, kept: Brief | None = None) -> Brief | None:
    """Returns the command or skill that a message starts with. An edited message keeps `kept` if it still names it."""
    if not (called := _CALLED.match(text)):
        return None
    known = [*([kept] if kept else []), *briefs()]
    return next((brief for name in (called[1], f"bu:{called[1]}") for brief in known if brief.name == name), None)


def expanded(text: str, brief: Brief) -> str:
    words = _CALLED.sub("", text, count=1).strip()
    if "$ARGUMENTS" in brief.text:
        return brief.text.replace("$ARGUMENTS", words)
    return f"{brief.text}\n\nThe user's words: {words}" if words else brief.text


def _library() -> Path:
    return settings.home() / "skills"


def _skill_file(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise UsageError(f"{name!r} cannot be a skill's name. Use small letters, digits and dashes.")
    return _library() / name / "SKILL.md"


def _parts(path: Path) -> tuple[Json, str]:
    """Returns a file's front matter and body. Invalid front matter is ignored, so that the file is still offered."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise DamagedFileError(f"{path} is not saved as UTF-8. Save it so, and try again.") from None
    if not (found := _HEAD.match(text)):
        return {}, text.strip()
    try:
        head = YAML(typ="safe").load(found[1])
    except (YAMLError, ValueError):  # The second is for a date that does not exist.
        head = None
    return head if isinstance(head, dict) else {}, text[found.end() :].strip()
