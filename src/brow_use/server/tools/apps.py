"""The tool for the workspace's apps."""

from typing import Annotated, Literal

from pydantic import Field

from brow_use.model.errors import UsageError
from brow_use.server.call import Call
from brow_use.server.registry import tool


@tool("file")
def apps(
    call: Call,
    action: Literal["list", "create", "update", "use", "delete"] = "list",
    id: Annotated[str | None, Field(description="An app's id or name")] = None,
    name: str | None = None,
    url: str | None = None,
    description: Annotated[str | None, Field(description="What it is for; steers exploration")] = None,
    settings: Annotated[
        dict[str, object] | None,
        Field(
            description="username; lists origins, authOrigins, include, exclude, allowRequests, blur; "
            "browser {viewport, locale, proxy, headers, basicAuth, ignoreHttpsErrors}. Never a password"
        ),
    ] = None,
) -> str:
    """List the workspace's apps (* is the current one), or create, update, use or delete one. A new one is current."""
    from brow_use.workspace.apps import Apps, listing

    store, done = Apps(call.workspace), []
    given = {"description": description} if description is not None else {}
    if action == "create":
        if url is None:
            raise UsageError("Give the app's url.")
        done = [f"Created {store.create(url, name, {**given, **(settings or {})}).id}."]
    elif action != "list":
        key = id or (name if action != "update" else store.require_current().id)
        if key is None:
            raise UsageError("Say which app, with id.")
        if action == "update":
            renamed = {field: value for field, value in (("name", name), ("url", url)) if value}
            done = [store.update(key, {**given, **renamed, **(settings or {})}).model_dump_json(exclude_defaults=True)]
        elif action == "delete":
            done = [f"Deleted {store.delete(key).id}. Its runs and files stay."]
        else:
            store.use(key)
    return "\n".join([*done, *listing(store.read())])
