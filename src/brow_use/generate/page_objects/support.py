"""The files that every folder of page objects has: the base class, and the code that sets fields and finds messages."""

import textwrap
from collections.abc import Container
from importlib.resources import files

from brow_use.generate.code.printer import PRINTERS, WIDTH, Lang
from brow_use.generate.page_objects import selectors
from brow_use.generate.page_objects.render import BASE_FILES
from brow_use.model.step import AppInfo
from brow_use.templating import templates

_MODULES = ("access", "fields", "in page", "links", "outcomes", "redrawing", "tables", "user")
_TOOL_SCRIPTS = ("core", "activity", "names", "controls", "ids", "widgets", "calendars", "popups", "entries")
_FIELD_SUFFIXES = ("input", "select", "combobox", "checkbox", "checkboxes", "radios", "switch", "slider", "list")


def support_files(lang: Lang, app: AppInfo, taken: Container[str]) -> dict[str, str]:
    """Returns each file's text by its path. The base class does without the members whose names are `taken`."""
    stems = (PRINTERS[lang].stem(tuple(name.split())) for name in _MODULES)
    names = [BASE_FILES[lang], *(f"support/{stem}{PRINTERS[lang].suffix}" for stem in stems)]
    names += ["support/__init__.py", "__init__.py"] if lang == "python" else []
    return {name: support_file(name, lang, app=app, taken=taken) for name in names}


def support_file(name: str, lang: Lang, **values: object) -> str:
    printer = PRINTERS[lang]()
    wrapper = textwrap.TextWrapper(WIDTH - 24, drop_whitespace=False, break_long_words=False, break_on_hyphens=False)

    def wrapped(text: str) -> str:
        lines = [printer.string(line) for line in wrapper.wrap(text)]
        if len(lines) == 1:
            return lines[0]
        return "\n  " + " +\n  ".join(lines) if lang == "ts" else "(\n    " + "\n    ".join(lines) + "\n)"

    template = templates("generate.page_objects").get_template(f"{name}.j2")
    values |= {"selectors": selectors, "suffixes": _FIELD_SUFFIXES, "wrapped": wrapped, "script": _script}
    return template.render(p=printer, **values).replace("= \n", "=\n")


def _script() -> str:
    """Returns what runs in the page to set a widget. It has a name of its own, so that it can run beside the tools."""
    package = files("brow_use")
    paths = [package / "browser" / "js" / f"{name}.js" for name in _TOOL_SCRIPTS]
    paths += [
        package / "generate" / "page_objects" / "js" / f"{name}.js" for name in ("values", "setting", "redrawing")
    ]
    return "".join(path.read_text("utf-8") for path in paths).replace('for("brow-use")', 'for("brow-use.fields")')
