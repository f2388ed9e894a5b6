from tests.support.shared_server import shared_server, tools  # noqa: F401
