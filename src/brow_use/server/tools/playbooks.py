"""Tools that write and replay playbooks."""

from typing import Annotated, Any, Literal

from pydantic import Field

from brow_use.model.errors import ActionError, UsageError
from brow_use.server.call import Call
from brow_use.server.registry import tool

_OUTPUT_SHOWN = 1000


@tool("browser")
async def write_playbook(
    call: Call,
    name: str,
    description: str = "",
    content: Annotated[str | None, Field(description="Your own YAML. Default: made from the action log")] = None,
    auth: Literal["none", "browser-session", "browser"] | None = None,
    script: Annotated[bool, Field(description="Also write a standalone Python script")] = False,
    overwrite: bool = False,
) -> str:
    """Save a playbook, which repeats a task with no model: from the latest run's actions, or from checked YAML."""
    from brow_use.aria.quoting import defuse, fenced
    from brow_use.playbook import library
    from brow_use.playbook.checking import check
    from brow_use.playbook.reading import parse_playbook
    from brow_use.playbook.recording import record
    from brow_use.playbook.script import script_of
    from brow_use.playbook.trial import try_playbook
    from brow_use.playbook.writing import yaml_of
    from brow_use.workspace.files import write_atomic

    workspace, driver = call.workspace, call.state.started_driver
    path = library.path_for(workspace, name)
    if content is None:
        log = list(driver.actions) if driver else []
        latest = [entry.masked(call.state.masker) for entry in log if entry.run == log[-1].run]
        recording = record(
            latest, driver.rules.app if driver else None, path.stem, call.state.masker.prose(description)
        )
        recording.playbook.auth = auth
        text = yaml_of(recording.playbook, "\n".join(recording.remarks))
    elif auth or description:
        raise UsageError("With content, put auth and description in the YAML itself.")
    else:
        text = content.rstrip("\n") + "\n"
    text = call.state.masker.text(text)
    source = parse_playbook(text, workspace.relative(path))
    check(source, {}, with_secrets=False)
    files = {path: text} | ({workspace.inside(path.with_suffix(".py")): script_of(source)} if script else {})
    for file, new in files.items():
        if file.exists() and not overwrite and file.read_bytes() != new.encode():
            raise UsageError(f"{workspace.relative(file)} exists. Choose another name, or give overwrite.")
    for file, new in files.items():
        write_atomic(file, new)
    wrote = f"Wrote {' and '.join(map(workspace.relative, files))}."
    if content is not None or driver is None:
        return f"{wrote} Try it with replay."
    trial = await try_playbook(driver, path, latest, None)
    shown = "\n".join(line for line in text.splitlines() if not line.startswith("    was: "))
    return f"{wrote} {defuse(trial)}\n{fenced(defuse(shown))}"


@tool("browser")
async def replay(
    call: Call,
    playbook: Annotated[str, Field(description="Its name, or its path in the workspace")],
    vars: dict[str, Any] | None = None,
    base_url: str | None = None,
    save_repairs: Annotated[bool, Field(description="Write repaired selectors into the file")] = False,
) -> str:
    """Run a playbook, in the open run or as a run of its own. It destroys nothing without permit."""
    import json

    from brow_use.aria.quoting import defuse, fenced
    from brow_use.playbook import library
    from brow_use.playbook import replay as replaying

    path = library.find(call.workspace, playbook)
    request = replaying.ReplayRequest(path, vars or {}, base_url, save_repairs=save_repairs, is_signed_in=True)
    plan, count = replaying.prepare(call.workspace, request), iter(range(1, 10**9))
    plan.source.name = call.workspace.relative(path)
    done = await replaying.replay(call.driver, plan, lambda news: call.progress(next(count), None, news))
    text = defuse("\n".join(done.lines("call again with saveRepairs")))
    if done.failures:
        raise ActionError(text)
    outputs = json.dumps(done.outputs, ensure_ascii=False)
    shown = outputs[:_OUTPUT_SHOWN] + "…" * (len(outputs) > _OUTPUT_SHOWN)
    return text + f"\n{fenced(defuse(shown))}" * bool(done.outputs)
