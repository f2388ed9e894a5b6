"""Headers whose names change once they sort, as they do in most apps."""

import pytest

from tests.support.generated import live_environment, run_python
from tests.support.site import html

GLYPH = "<style>.on::after { content: '\\f142' } .aside { position: absolute; clip: rect(0 0 0 0); width: 1px }</style>"
LISTS = {
    "arrows": (("Title", "Town"), "{}", "{}&nbsp;▲"),
    "remarks": (("Title", "Town"), "<b>{}</b><span class=aside> Sort ascending.</span>", "<b>{}</b>"),
    "glyphs": (("User name", "Name"), "{}", "<span class=on>{}</span>"),
}
FACTS = {kind: f"<h2>About the {kind[:-1]}</h2><a href=/{kind}>All {kind}</a>" for kind in LISTS}
ROWS = [("Birch", "York"), ("Cedar", "Bath"), ("Alder", "Hull")]


def answer(request):
    menu, kind = "".join(f"<a href=/{kind}>{kind.title()}</a> " for kind in LISTS), request.path[1:]
    if kind not in LISTS:
        title = ROWS[int(kind[-1])][0] if kind[-1:].isdigit() else "Home"
        return html(f"<nav>{menu}</nav><main><h1>{title}</h1>{FACTS.get(kind[:-2], '')}</main>", title)
    (columns, plain, sorting), by = LISTS[kind], request.query.get("sort")
    rows = sorted(ROWS, key=lambda row: row[int(by)], reverse=request.query["dir"] == "desc") if by else ROWS
    head = "".join(
        f"<th><a href='?sort={n}&dir={'desc' if by == str(n) and request.query['dir'] == 'asc' else 'asc'}'>"
        f"{(sorting if by == str(n) else plain).format(column)}</a>"
        for n, column in enumerate(columns)
    )
    body = "".join(f"<tr><td><a href=/{kind}/{ROWS.index(row)}>{row[0]}</a><td>{row[1]}" for row in rows)
    table = f"<table><thead><tr>{head}</thead><tbody>{body}</table>"
    return html(f"{GLYPH}<nav>{menu}</nav><main><h1>{kind.title()}</h1>{table}</main>", kind.title())


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_each_column_is_sorted_both_ways(cli, site, folder):
    site.fallback = answer
    cli("explore", site.url, "--sandbox")
    cli("tests", "latest", "--lang", "python")
    written = "".join(path.read_text("utf-8") for path in (folder / "output/tests_py").glob("test_*.py"))
    assert written.count('expect_sorted("descending")') == 6
    assert "6 passed" in run_python(folder, "-m", "pytest", "output/tests_py", **live_environment(site.url, ""))
