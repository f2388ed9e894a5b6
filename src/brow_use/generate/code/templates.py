"""The Jinja2 templates of a package that writes code."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def templates(package: str, within: str = "brow_use.generate") -> Environment:
    """Nothing is escaped here: a template passes all text of a page through its printer."""
    return Environment(
        loader=PackageLoader(f"{within}.{package}"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
