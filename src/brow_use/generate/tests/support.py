"""The files that every folder of tests has."""

from brow_use.generate.code.printer import PRINTERS, Lang
from brow_use.generate.tests.list_checks import NUMBER
from brow_use.model.trial import MARK, MARK_LETTERS, MARKED
from brow_use.templating import templates

SAMPLE_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAFUlEQVR42mM0TpvJgA0wMeAAg1MCAPNOAUKMKU0hAAAAAElFTkSuQmCC"
AFTER_LABEL = "xpath=following::*[normalize-space()][1]"
PAGER_END = ":scope:is(:disabled, [aria-disabled=true], .disabled, .disabled *)"
MOST_PAGES = 40
_INDEX_SECONDS = 5


def support_files(lang: Lang, host: str, page_objects: str, root: str, has_users: bool) -> dict[str, str]:
    """Returns each file's text by its name.

    `page_objects` is the module path of their folder. `root` is the way to where Python finds that.
    """
    names = ("fixtures.ts", "support.ts") if lang == "ts" else ("__init__.py", "conftest.py", "support.py")
    values = {
        "p": PRINTERS[lang](),
        "host": host,
        "page_objects": page_objects,
        "root": root,
        "has_users": has_users,
        "mark": MARK,
        "letters": MARK_LETTERS,
        "marked": MARKED.pattern,
        "number": NUMBER,
        "cells": "td, th, [role$=cell], [role=rowheader]",
        "png": SAMPLE_PNG,
        "after_label": AFTER_LABEL,
        "index_seconds": _INDEX_SECONDS,
        "pager_end": PAGER_END,
        "most_pages": MOST_PAGES,
    }
    return {name: templates("generate.tests").get_template(f"{name}.j2").render(values) for name in names}
