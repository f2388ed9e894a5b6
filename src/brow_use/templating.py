"""Makes the Jinja environment of a package, from its `templates` folder."""

from collections.abc import Callable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


@cache
def templates(package: str, **filters: Callable[..., object]) -> Environment:
    """Returns the environment. It escapes HTML only, so code and Markdown must escape page text themselves."""
    environment = Environment(
        loader=PackageLoader(f"brow_use.{package}"),
        autoescape=select_autoescape(("html", "html.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= filters
    return environment
