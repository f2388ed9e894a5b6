"""What the shell prints for a verb, as text or as JSON."""

import json

from brow_use.daemon.connection import Message
from brow_use.daemon.processes import running


def answer(text: str, *, as_json: bool, **facts: object) -> Message:
    return {"out": json.dumps({"text": text, **facts}) if as_json else text}


def listing(*, as_json: bool) -> Message:
    found = [{key: greeting[key] for key in ("name", "workspace", "url", "pid")} for greeting in running()]
    lines = [f"{one['name']}: {one['url'] or 'no page'}, in {one['workspace']}" for one in found]
    return answer("\n".join(lines) or "No browser is open.", as_json=as_json, browsers=found)
