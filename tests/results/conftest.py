from tests.support.shared_server import extract, shared_server, tools  # noqa: F401
