"""RabbitMQ's management UI: how it is installed, seeded, served and hashed."""

import base64
import json
import urllib.request
from pathlib import Path
from typing import Any

from benchmarks.apps.catalog.app import HOST, PASSWORD, USER, RealApp, append, program

_TOPICS = ("billing", "orders", "shipping")
_MESSAGES = 30


class RabbitMQ(RealApp):
    """EJS templates with hash routes, served by Erlang. It takes no AMQP, and Erlang's own ports are 20 and 40 up."""

    conda, login = "rabbitmq-server=4.2.5 erlang=27.3.4", True

    def command(self, data: Path) -> list[str]:
        settings = {
            "listeners.tcp": "none",
            "management.tcp.ip": HOST,
            "management.tcp.port": self.port,
            "distribution.listener.interface": HOST,
            "default_user": USER,
            "default_pass": PASSWORD,
            "cluster_name": "acme",
            "log.console": "true",
        }
        append(data / "rabbitmq.conf", "".join(f"{key} = {value}\n" for key, value in settings.items()))
        append(data / "enabled_plugins", "[rabbitmq_management].\n")
        ports = {"epmd_port": self.port + 20, "node_port": self.port + 40}
        return ["sh", "-c", program("rabbitmq_start.sh").format(bin=self.bin, data=data, host=HOST, **ports)]

    def seed(self, data: Path) -> None:
        here, durable = {"vhost": "/"}, {"vhost": "/", "durable": True, "auto_delete": False, "arguments": {}}
        queues = {f"{topic}.{i}": topic for topic in _TOPICS for i in range(1, 5)}
        to_queue = here | {"destination_type": "queue", "arguments": {}}
        everything = dict.fromkeys(["configure", "write", "read"], ".*")
        definitions = {
            "vhosts": [{"name": "staging"}],
            "users": [{"name": name, "password_hash": "", "tags": ["monitoring"]} for name in ("ama", "bjorn")],
            "permissions": [{"user": user, "vhost": "staging", **everything} for user in (USER, "ama")],
            "exchanges": [durable | {"name": topic, "type": "topic"} for topic in _TOPICS],
            "queues": [durable | {"name": name} for name in queues],
            "bindings": [to_queue | {"source": t, "destination": q, "routing_key": q} for q, t in queues.items()],
            "policies": [here | {"name": "capped", "pattern": "^orders", "definition": {"max-length": 1000}}],
        }
        self.http("/api/definitions", definitions)
        for i in range(_MESSAGES):
            queue = list(queues)[i % len(queues)]
            message = {"routing_key": queue, "payload": f"Message {i}", "payload_encoding": "string", "properties": {}}
            self.http(f"/api/exchanges/%2F/{queues[queue]}/publish", message)

    def state(self) -> dict[str, list[str]]:
        parts = {name: rows for name, rows in self._read("definitions").items() if isinstance(rows, list)}
        # Without the statistics, which lag by seconds, the broker asks each queue for its length.
        queues = self._read("queues?disable_stats=true&enable_queue_totals=true")
        parts["messages"] = [[queue["vhost"], queue["name"], queue["messages"]] for queue in queues]
        return {name: sorted(json.dumps(row, sort_keys=True) for row in rows) for name, rows in parts.items()}

    def _read(self, path: str) -> Any:
        token = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        request = urllib.request.Request(f"{self.origin}/api/{path}", headers={"Authorization": f"Basic {token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
            return json.load(reply)
