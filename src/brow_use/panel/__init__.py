"""The host behind the extension's side panel: chats with the user's own agent CLI, with brow-use as its tools.

    panel page - port - extension's worker - native messaging - host - the CLI's protocol - agent
                                 +-------- the bridge -------- a chat's tools - MCP, by pipe.py -+

The tools run in the host, so a chat keeps its tabs when its agent restarts. The agent reaches them on a loopback port,
with a token from a private file. A message is marked as handed over before the agent gets a byte of it.

A new agent is a subclass of `Agent` with an entry in `AGENTS`, and a `Layout` in defaults/layouts.py. A new request of
the panel is a method in requests.py. A tool that needs no approval is declared `reads_only`, or named in approvals.py.
With PANEL_SCREENSHOTS=DIR, `make test-agents` leaves screenshots of the panel there.
"""
