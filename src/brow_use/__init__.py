"""brow-use maps a web app, documents it and acts in it. Its interfaces are the shell command and the MCP server."""

__version__ = "0.2.0"
__all__ = ["__version__"]
