"""Gitea: how it is installed, seeded, served and hashed."""

import base64
import os
import shutil
import time
from pathlib import Path

from benchmarks.apps.catalog.app import EMAIL, HOST, PASSWORD, USER, RealApp, append, run


class Gitea(RealApp):
    """Needs git on the system PATH. Gitea must not run as root, so root starts it as `nobody`."""

    conda, path, login, db = "gitea=1.25.5", "/user/login", True, "gitea.db"
    tables = "(?!session|auth_token|app_state|system_setting|sqlite_|repo_indexer|language_stat|repo_license).*"
    soft = "user_setting|notification|issue_user|repo_archiver|language|diff_view_style"
    ignore = "last_login_unix|updated_unix|size|git_size"
    CONFIG = {
        "server": "HTTP_ADDR={host} HTTP_PORT={port} ROOT_URL=http://{host}:{port}/ DISABLE_SSH=true OFFLINE_MODE=true",
        "security": "INSTALL_LOCK=true DISABLE_WEBHOOKS=true PASSWORD_HASH_ALGO=pbkdf2_v1",
        "mirror": "ENABLED=false",
        "cron.update_checker": "ENABLED=false HTTP_ENDPOINT=disabled",
        "repository": "DISABLE_MIGRATIONS=true",
        "picture": "DISABLE_GRAVATAR=true ENABLE_FEDERATED_AVATAR=false",
        "actions": "ENABLED=false",
        "openid": "ENABLE_OPENID_SIGNIN=false",
        "database": "DB_TYPE=sqlite3 PATH={data}/gitea.db",
        "log": "LEVEL=Warn",
    }

    def command(self, data: Path) -> list[str]:
        ini = "".join("\n".join([f"[{section}]", *keys.split(), ""]) for section, keys in self.CONFIG.items())
        append(data / "custom/conf/app.ini", ini.format(host=HOST, port=self.port, data=data))
        gitea = str(shutil.copy(self.bin / "gitea", data))  # It works in its own folder, and the cache may be private.
        self.spawn = {"env": {"PATH": os.defpath, "HOME": str(data)}}
        if os.geteuid() == 0:
            self.spawn |= {"user": 65534, "group": 65534, "extra_groups": []}
            run("chown", "-R", "65534:65534", data)
        run(gitea, "migrate", cwd=data, **self.spawn)
        account = ["--username", USER, "--password", PASSWORD, "--email", EMAIL, "--must-change-password=false"]
        run(gitea, "admin", "user", "create", "--admin", *account, cwd=data, **self.spawn)
        return [gitea, "web"]

    def seed(self, data: Path) -> None:
        def post(path: str, **body: object) -> None:
            self.http("/api/v1" + path, body)

        repo, dates = "/repos/acme/widgets", dict.fromkeys(["author", "committer"], "2024-01-01T00:00:00Z")
        post("/orgs", username="acme")
        post("/orgs/acme/repos", name="widgets", description="Widget factory")
        for file, branch in (("README.md", "main"), ("src/app.py", "main"), ("NOTES.md", "feature")):
            post(
                f"{repo}/contents/{file}",
                content=base64.b64encode(f"# {file}\n".encode()).decode(),
                dates=dates,
                message=f"Add {file}",
                branch="main",
                new_branch=branch,
            )
        post(f"{repo}/milestones", title="v1.0")
        post(f"{repo}/labels", name="bug", color="#cc3333")
        for i in range(1, 46):
            post(
                f"{repo}/issues",
                title=f"Issue {i:02}",
                body=f"Details of issue {i}.",
                closed=i % 5 == 0,
                labels=[1] if i % 3 == 0 else [],
                milestone=i % 2,
            )
        post(f"{repo}/pulls", title="Add notes", head="feature", base="main")
        post(f"{repo}/releases", tag_name="v0.1", name="First release", target_commitish="main")
        post(f"{repo}/wiki/new", title="Home", content_base64=base64.b64encode(b"Welcome.").decode())
        previous = None
        while previous != (previous := self.state()):  # Its background queues write for a while yet.
            time.sleep(2.5)
