"""The relay between Playwright and the extension in the user's own Chrome.

Each message is JSON with a `channel`, `relay` or `health`: a call `{channel, id, method, params}`, its answer
`{channel, id, result}` or `{channel, id, error: {kind, message}}`, or an event `{channel, event, params}`.

To add a call, give `calls` in extension/relay/relay.js an entry and use `connection.call`. To add an event, use
`relay.emit` and a case in `Bridge._on_event`. A DevTools command must be listed in relay/commands.js, and stay within
its tab. Raise `PROTOCOL` in connection.js and handshake.py when an older peer would misread a change.

Branded Chrome ignores `--load-extension`, so the tests need Chromium.
"""
