"""Roundup: how it is installed, seeded, served and hashed."""

import os
import shutil
from pathlib import Path

from benchmarks.apps.catalog.app import HOST, PASSWORD, RealApp, program, run


class Roundup(RealApp):
    """Needs python3 on the system PATH. Root starts it as `nobody`, as it demands. Its mail goes to a file."""

    pip, path, login, db = "roundup==2.6.0", "/tracker/", True, "tracker/db/db"
    tables = "(issue|msg|user)?_[a-z]+"

    def build(self, data: Path) -> None:
        mail = "mail_domain=example.test,mail_host=localhost,mail_debug=mail.log"
        config = f"tracker_web=http://localhost/tracker/,{mail}"
        self.run_tool(data, "roundup-admin", "-i", "tracker", "install", "classic", "sqlite", config)
        self.run_tool(data, "roundup-admin", "-i", "tracker", "initialise", PASSWORD)
        self.run_tool(data, "python", "-c", program("roundup_seed.py"))
        # The system's Python runs this copy, since the cache and our own Python may be private.
        shutil.copytree(next(self.bin.parent.glob("lib/*/site-packages/roundup")), data / "roundup")

    def command(self, data: Path) -> list[str]:
        config = data / "tracker/config.ini"
        config.write_text(config.read_text().replace("http://localhost/", f"{self.origin}/"))
        self.spawn = {"env": {"PATH": os.defpath, "HOME": str(data)}}
        if os.geteuid() == 0:
            self.spawn |= {"user": 65534, "group": 65534, "extra_groups": []}
            run("chown", "-R", "65534:65534", data)
        server = ["python3", "-m", "roundup.scripts.roundup_server"]
        return [*server, "-n", HOST, "-p", str(self.port), f"tracker={data}/tracker"]
