"""WordPress: how it is installed, seeded, served and hashed."""

import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.apps.catalog.app import HOST, RealApp, Rows, append, program, run

# Opening the editor or the dashboard leaves an auto-draft, which no list shows.
_BUSINESS_DATA = {
    "posts": "select * from wp_posts where post_status != 'auto-draft'",
    "comments": "select * from wp_comments",
    "users": "select * from wp_users",
    "terms": "select * from wp_terms",
    "term_relationships": "select * from wp_term_relationships join wp_posts on ID = object_id "
    "and post_status != 'auto-draft'",
    "usermeta": "select * from wp_usermeta where meta_key rlike 'capabilities|name|description'",
    "options": "select option_name, option_value from wp_options where option_name rlike '^(blog|admin_email$|default_|"
    "users_can|stylesheet$|active_plugins|posts_per|permalink|timezone|date_format|comment_|show_on)'",
}


class WordPress(RealApp):
    """PHP routed by query string, plus the React block editor. MariaDB listens on a Unix socket only."""

    apt = (
        "wordpress=6.1.17+dfsg1-0+deb12u1 wordpress-theme-twentytwentyone mariadb-server mariadb-server-core "
        "mariadb-client-core php8.2-cli php8.2-mysql php8.2-xml php8.2-mbstring php8.2-common php8.2-opcache"
    )
    path, login, row_order = "/wp-login.php", True, "1"

    def start(self, data: Path, php: str, origin: str) -> list[str]:
        script = program("wordpress_start.sh").format(env=self.bin.parent, data=data, origin=origin)
        return ["sh", "-c", f"{script.rstrip()} {php}"]

    def command(self, data: Path) -> list[str]:
        return self.start(data, f"-S {HOST}:{self.port}", self.origin)

    def build(self, data: Path) -> None:
        shutil.copytree(
            self.bin.parent / "usr/share/wordpress",
            www := data / "www",
            ignore=shutil.ignore_patterns(".htaccess", "akismet"),
        )
        localise(r"s\.w\.org/|fonts\.googleapis", *www.glob("wp-admin/*.php"), *www.glob("wp-includes/js/dist/*.js"))
        (www / "wp-config.php").write_text(program("wordpress_config.php"))
        append(www / "wp-content/mu-plugins/offline.php", program("wordpress_offline.php"))
        append(data / "seed.php", program("wordpress_seed.php"))
        run(*self.start(data, "../seed.php", f"http://{HOST}"), cwd=data)

    def state(self) -> dict[str, list[str]]:
        return {table: sorted(map(repr, self.query(query))) for table, query in _BUSINESS_DATA.items()}

    def query(self, sql: str) -> Rows:
        env = self.bin.parent
        client = [env / "usr/bin/mariadb", "--no-defaults", "--default-character-set=utf8mb4", "-uroot", "--xml"]
        client += ["-S", self.live / "sock", "wp", "-e", f"set sql_mode = ''; {sql}"]
        output = subprocess.check_output(client, env={"LD_LIBRARY_PATH": str(next(env.glob("usr/lib/*-linux-gnu")))})
        rows = ElementTree.fromstring(output) if output else []
        return [{field.attrib["name"]: field.text for field in row} for row in rows]


def localise(pattern: str, *files: Path) -> None:
    """Turns hard-coded outside URLs, such as those of a CDN's images, into inert data: URLs."""
    for file in files:
        text, count = re.subn(f"https://(?={pattern})".encode(), b"data:,", file.read_bytes())
        if count:
            file.write_bytes(text)
