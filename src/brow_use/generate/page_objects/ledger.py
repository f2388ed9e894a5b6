"""Records what was last written to a folder of page objects, so that generated code can be told from edited code."""

import json
from pathlib import Path

from brow_use.generate.source.model import ClassMember, digest_of
from brow_use.generate.source.walking import LEDGER
from brow_use.model.record import Record
from brow_use.workspace.files import read_model, write_atomic

LOCK = "page-objects"
"""The name of the lock, in the workspace's state folder."""
_VERSION = 1


class MemberEntry(Record):
    name: str
    code: str = ""
    """The digest of what was generated. Empty for a member that someone wrote first."""
    comments: str = ""

    def is_unedited(self, member: ClassMember) -> bool:
        return member.digest == self.code

    def is_untouched(self, member: ClassMember) -> bool:
        """Tells whether the member has the code, the name and the comments that were generated."""
        return self.is_unedited(member) and member.name == self.name and comments_digest(member) == self.comments


class ClassEntry(Record):
    file: str
    name: str
    members: dict[str, MemberEntry] = {}


class PageObjectLedger(Record):
    version: int = _VERSION
    app_id: str | None = None
    classes: dict[str, ClassEntry] = {}
    files: dict[str, str] = {}
    """The digest of each file that holds only what was generated."""
    written: dict[str, str] = {}
    """The digest of each `Class.member` as write_page_object left it."""
    tested: list[str] = []
    """The classes for which a smoke test was written."""

    @classmethod
    def read(cls, folder: Path) -> "PageObjectLedger | None":
        return read_model(folder / LEDGER, cls, _VERSION) if (folder / LEDGER).exists() else None

    def write(self, folder: Path) -> None:
        fields = {"version": _VERSION} | self.model_dump(mode="json", exclude_defaults=True)
        text = json.dumps(fields, indent=1, ensure_ascii=False)
        path = folder / LEDGER
        if not path.exists() or path.read_text("utf-8") != text + "\n":
            write_atomic(path, text + "\n")


def comments_digest(member: ClassMember) -> str:
    return digest_of([member.comments]) if member.comments else ""


def file_digest(data: bytes) -> str:
    return digest_of([data.decode("utf-8", "replace")])
