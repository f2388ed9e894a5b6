"""A list with no search whose new record is on its last page, with the widgets of an older admin kit."""

import json
import re
from urllib.parse import parse_qsl

import pytest

from tests.support.generated import compile_typescript, live_environment, node_tool, run_python
from tests.support.site import Answer, html, redirect

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

MENU = "<nav><a href=/>Home</a> <a href=/books>Books</a></nav>"
# A script's copy of the select lies over it, and is named after its value.
FORM = """<form method=post><p><label>Title <input name=title required value="{title}"></label>
<p><label>Price <input name=price value="{price}"></label><p><label for=format>Format</label>
<span style="position: relative"><select id=format name=format style="position: absolute; width: 1px; height: 1px;
  padding: 0; border: 0; min-height: 0">{options}</select><span role=combobox tabindex=0 aria-expanded=false
  aria-label="{format}" style="display: inline-block; width: 200px">{format}</span></span>
<p><button>Save</button> <a href=/back>Back</a></form>"""
QUESTION = """<dialog id=question><h2>Confirmation</h2><p>Delete this item?</p>
<button onclick=question.close()>Cancel</button> <a href=# onclick="sender.submit(); return false">OK</a></dialog>
<form method=post id=sender></form>"""
ASKS = "sender.action = '/books/{}/delete'; question.showModal(); return false"
TITLES = ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo")


class Library:
    def __init__(self, site):
        self.books = {n: {"title": t, "price": f"{n}.25", "format": "Paper"} for n, t in enumerate(TITLES, 1)}
        self._last_id, self._last_path = 40, "/"
        site.fallback = self._answer

    def _answer(self, request):
        if request.path == "/back":
            return redirect(self._last_path)
        if not (found := re.fullmatch(r"/books/?(\d*)/?(\w*)", request.path)):
            return html(f"{MENU}<main><h1>Home</h1></main>", "Home") if request.path == "/" else None
        key, verb, self._last_path = int(found[1] or 0), found[2], request.path
        if request.method == "POST":
            return self._write(key, verb, dict(parse_qsl(request.body.decode())))
        if not verb:
            return html(f"{MENU}<main><h1>Books</h1>{self._list(int(request.query.get('page', 1)))}</main>", "Books")
        book, title = self.books.get(key, {"title": "", "price": "", "format": "Paper"}), f"{verb.title()} book"
        options = "".join(f"<option{' selected' * (text == book['format'])}>{text}" for text in ("Paper", "Audio"))
        return html(f"{MENU}<main><h1>{title}</h1>{FORM.format(**book, options=options)}</main>", title)

    def _list(self, page):
        last = (len(self.books) + 2) // 3
        rows = "".join(
            f"<tr><td>{book['title']}<td>{book['price']}<td>{book['format']}<td><a href=/books/{key}/edit>Edit</a> "
            f'<a href=# onclick="{ASKS.format(key)}">Delete</a>'
            for key, book in list(self.books.items())[3 * page - 3 : 3 * page]
        )
        steps = [("&lt;", page - 1), *((n, n) for n in range(1, last + 1)), ("&gt;", page + 1)]
        pager = "".join(
            f"<li><a href=?page={to}>{text}</a>" if 0 < to <= last else f"<li class=disabled><a href=#>{text}</a>"
            for text, to in steps
        )
        table = f"<table><thead><tr><th>Title<th>Price<th>Format<th></thead><tbody>{rows}</table>"
        return f"<a href=/books/new>New book</a><ul class=pagination>{pager}</ul>{table}{QUESTION}"

    def _write(self, key, verb, form):
        if verb == "delete":
            del self.books[key]
        elif not (form.get("title", "").strip() and re.fullmatch(r"\d+\.\d+", form.get("price", ""))):
            return Answer("<p role=alert class=error>A title and a price are needed.</p>", 422)
        else:
            self._last_id += 1
            self.books[key or self._last_id] = form
        return redirect("/books")


def test_its_record_is_found_edited_and_deleted_in_both_languages(cli, site, folder):
    library = Library(site)
    at_first = json.dumps(library.books)
    assert cli.json("explore", site.url, "--sandbox")["leftovers"] == []
    assert json.dumps(library.books) == at_first

    cli("tests", "latest")
    cli("tests", "latest", "--lang", "python")
    form = (folder / "output/page/add-book-page.ts").read_text("utf-8")
    assert "formatSelect" in form and "paper" not in form
    assert not re.search(r"(?i)back\(\): Promise<\w+Page>", form)
    compile_typescript(folder)
    env, lives = live_environment(site.url, ""), ("adds", "edits", "deletes", "turns")
    arguments = ("test", "output/tests/", "--workers=1", f"--grep={'|'.join(lives)}")
    assert "4 passed" in node_tool(folder, "playwright", *arguments, **env)
    assert "4 passed" in run_python(folder, "-m", "pytest", "output/tests_py", "-k", " or ".join(lives), **env)
    assert json.dumps(library.books) == at_first


class FailingLibrary(Library):
    """Deleting does nothing, and breaks the list's later pages."""

    is_broken = False

    def _answer(self, request):
        self.is_broken |= request.path.endswith("/delete")
        if request.path.endswith("/delete"):
            return redirect("/books")
        is_later = request.query.get("page", "1") != "1"
        return Answer("<h1>Server error</h1>", 500) if self.is_broken and is_later else super()._answer(request)


class StuckLibrary(FailingLibrary):
    """Deleting does nothing, and each page of the list is then its first."""

    def _answer(self, request):
        if self.is_broken and request.path == "/books":
            return html(f"{MENU}<main><h1>Books</h1>{self._list(1)}</main>", "Books")
        return super()._answer(request)


@pytest.mark.parametrize(("kind", "older"), [(FailingLibrary, 7), (StuckLibrary, 7), (StuckLibrary, 4)])
def test_a_page_that_fails_is_no_proof_that_the_record_is_gone(cli, site, kind, older):
    library = kind(site)
    library.books = dict(list(library.books.items())[:older])
    leftovers = cli.json("explore", site.url, "--sandbox")["leftovers"]
    assert [one["name"] for one in leftovers] == [book["title"] for book in library.books.values()][older:] != []


class IndexedLibrary(Library):
    """Once it `lags`, its search finds a title only at the second try."""

    lags = False

    def __init__(self, site):
        super().__init__(site)
        self._sought, self._text = set(), ""

    def _answer(self, request):
        self._text = request.query.get("q", "")
        return super()._answer(request)

    def _list(self, page):
        books, is_indexed = self.books, not (self.lags and self._text) or self._text in self._sought
        self._sought.add(self._text)
        self.books = {key: book for key, book in books.items() if is_indexed and self._text in book["title"]}
        try:
            return f"<form><input type=search name=q aria-label=Search></form>{super()._list(page)}"
        finally:
            self.books = books


def test_a_search_that_finds_a_record_a_moment_later_fails_no_test(cli, site, folder):
    library = IndexedLibrary(site)
    cli("explore", site.url, "--sandbox")
    cli("tests", "latest", "--lang", "python")
    assert "books.search(name)" in (folder / "output/tests_py/test_books.py").read_text("utf-8")
    library.lags = True
    assert "1 passed" in run_python(
        folder, "-m", "pytest", "output/tests_py", "-k", "edits", **live_environment(site.url, "")
    )


class IconLibrary(Library):
    """Its pager's Next is an icon with no name, and its rows keep Delete behind three dots."""

    def _list(self, page):
        dots = """<a href=# onclick="this.nextSibling.hidden = false; return false"><svg data-icon=ellipsis-vertical
            width=9 height=9></svg></a><span hidden>"""
        listed = super()._list(page).replace("&gt;", "<svg data-icon=angle-right width=9 height=9></svg>")
        return re.sub(r"(<a href=# onclick=\"sender.action.*?</a>)", rf"{dots}\1</span>", listed)


def test_a_record_is_found_and_deleted_by_icons_with_no_names(cli, site):
    library = IconLibrary(site)
    assert cli.json("explore", site.url, "--sandbox")["leftovers"] == []
    assert library._last_id > 40 and len(library.books) == len(TITLES)


class TrustingLibrary(Library):
    """It marks no field as required. A script sends its form, and shows any failure under the first field."""

    def _answer(self, request):
        if request.method == "POST" or request.path != "/books/new":
            return super()._answer(request)
        send = """fetch(location, {method: 'POST', body: new URLSearchParams(new FormData(this))})
            .then((r) => { if (r.ok) location = '/books'; else fault.textContent = 'That failed' }); return false"""
        fields = "<p><label>Title <input name=title></label><span id=fault class=error></span>"
        fields += "<p><label>Price <input name=price value=1.25></label><input type=hidden name=format value=Paper>"
        return html(
            f'{MENU}<main><h1>New book</h1><form onsubmit="{send}">{fields}<p><button>Save</button></form>', "New"
        )


def test_an_error_that_the_guard_caused_makes_no_test_of_the_empty_form(cli, site, folder):
    TrustingLibrary(site)
    cli("explore", site.url, "--sandbox")
    assert "it was not sent" in cli("tests", "latest").stdout
    spec = (folder / "output/tests/books.spec.ts").read_text("utf-8")
    assert "adds a book" in spec and "with no values" not in spec
