"""Lists the commands in `--help` by the job that they do."""

from typing import Any

from typer.core import TyperGroup

JOBS = {
    "Explore an app": ("demo", "map", "explore", "view", "extract"),
    "Write a manual": ("record", "document", "refresh"),
    "Test an app": ("page-objects", "tests", "setup-project", "verify", "diff", "baseline"),
    "Get data and repeat tasks": ("data", "browser", "permit", "replay", "script"),
    "Apps, runs and logins": ("apps", "runs", "login", "profiles"),
    "Set up": ("install-plugin", "install-skill", "pair", "panel", "serve", "doctor"),
}
_LONGEST_SUMMARY = 200


class CommandsByJob(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for job, names in JOBS.items():
            rows = [(name, self.commands[name].get_short_help_str(_LONGEST_SUMMARY)) for name in names]
            with formatter.section(job):
                formatter.write_dl([(name.ljust(max(map(len, self.commands))), text) for name, text in rows])
