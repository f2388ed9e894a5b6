"""Mailpit: how it is installed, seeded, served and hashed."""

import contextlib
import json
import smtplib
import sqlite3
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp, Rows


class Mailpit(RealApp):
    """History-routed Vue app. Its SMTP side listens on a Unix socket only."""

    conda = "mailpit=1.30.1"
    argv = (
        "{bin}/mailpit --listen {host}:{port} --smtp unix:{data}/smtp:600 --database mail.db --use-message-dates "
        "--disable-version-check --smtp-disable-rdns --block-remote-css-and-fonts"
    )

    def seed(self, data: Path) -> None:
        self._send(data, range(120))

    def add_record(self, copies: dict[str, str]) -> None:
        self._send(self.live, range(120, 121))

    def query(self, sql: str) -> Rows:
        """Its database is compressed, so the query reads the API's answer, as `:messages`."""
        with contextlib.closing(sqlite3.connect(":memory:")) as db:
            db.row_factory = sqlite3.Row
            return [
                dict(row) for row in db.execute(sql, {"messages": self.http("/api/v1/messages?limit=500").decode()})
            ]

    def _send(self, data: Path, numbers: range) -> None:
        with smtplib.LMTP(str(data / "smtp"), local_hostname="localhost") as smtp:  # LMTP: SMTP on a Unix socket
            smtp.ehlo_msg = "ehlo"
            for i in numbers:
                tag, to = ["billing", "support", "news"][i % 3], f"user{i % 7}@example.test"
                smtp.sendmail(
                    f"{tag}@example.test",
                    to,
                    (
                        f"From: {tag}@example.test\nTo: {to}\nSubject: {tag.title()} message {i + 1:03}\n"
                        f"X-Tags: {tag}\n"
                        f"Date: {i // 6 + 1} Jan 2024 {i % 6 + 9:02}:00:00 +0000\nMessage-ID: <{i}@example.test>\n"
                        f"Content-Type: text/html\n\n<h1>Hello</h1><p>Your reference is REF-{1000 + i}.</p>\n"
                    ),
                )

    def state(self) -> dict[str, list[str]]:
        keys = ["MessageID", "From", "To", "Subject", "Tags", "Snippet"]
        messages = json.loads(self.http("/api/v1/messages?limit=500"))["messages"]
        return {"messages": sorted(repr([m[k] for k in keys]) for m in messages)}
