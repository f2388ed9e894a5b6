"""A WebSocket server that remembers what it heard."""

import threading
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


@contextmanager
def echoing_socket():
    """Yields its URL and the list of the messages so far. It sends each one back."""
    heard = []

    def echo(socket):
        with suppress(ConnectionClosed):
            for message in socket:
                heard.append(message)
                socket.send(message)

    with serve(echo, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/", heard
