"""What a generation of tests did, for the shell and the server."""

from dataclasses import dataclass, field

from brow_use.aria.quoting import counted, plain


@dataclass
class TestReport:
    session_id: str
    folder: str
    lang: str
    files: dict[str, int] = field(default_factory=dict)
    """The number of tests that were planned for each file."""
    changed: list[str] = field(default_factory=list)
    unproven: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    not_written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    unparsed: dict[str, str] = field(default_factory=dict)
    has_sandbox: bool = False

    def as_json(self) -> dict[str, object]:
        return {
            "sessionId": self.session_id,
            "folder": self.folder,
            "lang": self.lang,
            "tests": sum(self.files.values()),
            "files": self.files,
            "changed": self.changed,
            "unproven": self.unproven,
            "skipped": self.skipped,
            "notWritten": self.not_written,
            "kept": self.kept,
            "unparsed": self.unparsed,
        }

    def lines(self) -> list[str]:
        total = counted(sum(self.files.values()), "test")
        lines = [f"{total} in {counted(len(self.files), 'file')}, in {self.folder}. {len(self.changed)} changed."]
        if self.unproven:
            lines.append(f"{len(self.unproven)} of them were not tried against the app, and are marked as unproven.")
        sections = {
            "Skipped until you have looked at them": self.skipped,
            "Not written": self.not_written,
            "Kept as edited": self.kept,
            "Left alone": [f"{name}: {problem}" for name, problem in self.unparsed.items()],
        }
        for title, entries in sections.items():
            lines += [f"{title}:", *(f"  {plain(entry)}" for entry in entries)] if entries else []
        if not self.has_sandbox:
            lines.append("For tests that create, edit and delete, explore a copy of the app with --sandbox.")
        return [*lines, f"To run them: {'npm test' if self.lang == 'ts' else f'pytest {self.folder}'}"]
