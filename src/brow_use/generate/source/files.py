"""Reads and writes source files without changing their byte order mark or line ends."""

import codecs
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from brow_use.generate.code.printer import Lang
from brow_use.generate.source import python, typescript
from brow_use.generate.source.model import ParsedSource, SourceError
from brow_use.workspace.files import write_atomic


def parse(text: bytes | str, lang: Lang) -> ParsedSource:
    return _parsed(text.encode() if isinstance(text, str) else text, lang)


@lru_cache(maxsize=512)  # What is generated is mostly what the file holds already.
def _parsed(data: bytes, lang: Lang) -> ParsedSource:
    try:
        data.decode()
        return typescript.parse(data) if lang == "ts" else python.parse(data)
    except UnicodeDecodeError:
        raise SourceError("it is not saved as UTF-8") from None
    except RecursionError:
        raise SourceError("it is nested too deeply") from None


@dataclass
class SourceFile:
    path: Path
    lang: Lang
    data: bytes
    """The content, with its line ends normalised to line feeds."""
    source: ParsedSource | None
    problem: str = ""
    bom: bytes = b""
    newline: bytes = b"\n"

    @classmethod
    def read(cls, path: Path, lang: Lang) -> "SourceFile":
        raw = path.read_bytes()
        bom = codecs.BOM_UTF8 if raw.startswith(codecs.BOM_UTF8) else b""
        newline = b"\r\n" if raw.count(b"\r\n") == raw.count(b"\n") > 0 else b"\n"
        file = cls(path, lang, raw.removeprefix(bom).replace(newline, b"\n"), None, bom=bom, newline=newline)
        try:
            file.source = parse(file.data, lang)
        except SourceError as error:
            file.problem = str(error)
        return file

    def is_changed_on_disk(self) -> bool:
        return not self.path.exists() or SourceFile.read(self.path, self.lang).data != self.data

    def write(self, data: bytes) -> bool:
        """Writes the file and returns whether it changed. Code that does not parse is never written."""
        if data == self.data:
            return False
        self.source, self.data = parse(data, self.lang), data
        write_atomic(self.path.resolve(), self.bom + data.replace(b"\n", self.newline))
        return True
