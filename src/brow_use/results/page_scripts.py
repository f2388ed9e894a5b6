"""The scripts of js/, in the order in which they build on each other."""

from importlib.resources import files

_ORDER = ("cells", "tables", "cards", "lists", "windows", "arrows", "around")


def list_scripts() -> str:
    folder = files("brow_use.results") / "js"
    return "".join((folder / f"{name}.js").read_text("utf-8") for name in _ORDER)
