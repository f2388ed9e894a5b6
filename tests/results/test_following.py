"""Following a list to its end, with no row lost or doubled."""

import json

import pytest

from tests.support.shared_server import saved
from tests.support.site import Answer, redirect

# Rows 9 to 12 are true duplicates, across the end of a page.
NAMES = [f"Row {9 if 9 <= number <= 12 else number}" for number in range(1, 26)]


def table(names):
    return "<table><thead><tr><th>Name<th>Kind<tbody>" + "".join(f"<tr><td>{name}<td>x" for name in names) + "</table>"


def names(records):
    return [record["Name"] for record in records]


def paged(pager, rows=NAMES):
    def answer(request):
        page = min(int(request.query.get("page", 1)), 3)
        return table(rows[page * 10 - 10 : page * 10]) + pager(page)

    return answer


def numbers(page):
    links = (f"<b>{n}</b>" if n == page else f"<a href=?page={n}>{n}</a>" for n in (1, 2, 3))
    return f"<p>{' '.join(links)} 25 results</p>"


def scripted(controls, script):
    return f"""{table([])}{controls}<script>const all = {json.dumps(NAMES)}, body = document.querySelector("tbody");
      const rows = (from, to) => all.slice(from, to).map((name) => `<tr height=90><td>${{name}}<td>x`).join("");
      const later = (work) => fetch("/slow").then(work); {script}</script>"""


PAGERS = {
    "next": lambda page: f"<a href=?page={page + 1}>Next ›</a>" * (page < 3),
    "numbers": numbers,
    "german, never disabled": lambda page: f"<a href=?page={page + 1}>Weiter</a>",
    "round": lambda page: f"<a rel=next href=?page={page % 3 + 1}>→</a>",
    "arrows": lambda page: (
        f"<ul class=pagination><li><a href=?page=3>»</a><li class={'disabled' * (page == 3)}><a href=?page={page + 1}>›"
    ),
}


@pytest.mark.parametrize("pager", PAGERS)
async def test_links_are_followed_to_the_end(extract, pager):
    records, reply = await extract(paged(PAGERS[pager]))
    assert names(records) == NAMES
    assert reply.startswith("25 records on 3 pages (limit 500).")


async def test_a_list_is_read_from_its_first_page_and_the_tab_goes_back(extract, tools, site):
    site["/"] = paged(numbers)
    records, reply = await extract(path="/?page=2")
    assert names(records) == NAMES
    assert "total agrees" in reply
    assert await tools.evaluate(script="location.search") == "<page>\n?page=2\n</page>"


SCRIPTED = {
    "icon button": scripted(
        "<span id=range></span><button id=on><svg class=icon-chevron-right width=9 height=9></svg></button>",
        """let at = 0; const draw = () => { body.innerHTML = rows(at, at + 10); on.disabled = at === 20;
           range.textContent = `${at + 1}–${Math.min(at + 10, 25)} of 25`; };
           on.onclick = () => { at += 10; later(draw); }; draw();""",
    ),
    "load more": scripted(
        "<button id=more>Load 10 more</button>",
        """let at = 0;
           const add = () => { body.insertAdjacentHTML("beforeend", rows(at, at += 10)); more.hidden = at > 25; };
           more.onclick = () => later(add); add();""",
    ),
    "load more, drawn anew": scripted(
        "<button id=more>Mehr laden</button>",
        "let at = 0; const add = () => body.innerHTML = rows(0, at += 10); more.onclick = () => later(add); add();",
    ),
    "endless, below a tall footer": scripted(
        "<footer style='height:1500px'></footer>",
        """let at = 0, busy;
           const add = () => { body.insertAdjacentHTML("beforeend", rows(at, at += 10)); busy = false; };
           onscroll = () => { if (!busy && scrollY + innerHeight > document.body.scrollHeight - 9) busy = later(add); };
           add();""",
    ),
    "endless, ever slower and with no sign": scripted(
        "",
        """let at = 0, busy;
           const add = () => { body.insertAdjacentHTML("beforeend", rows(at, at += 10)); busy = false; };
           onscroll = () => { if (!busy && scrollY) busy = setTimeout(add, at > 10 ? 1800 : 0); };
           add();""",
    ),
}


@pytest.mark.parametrize("kind", SCRIPTED)
async def test_scripted_lists_are_followed_to_the_end(extract, site, kind):
    site["/slow"] = Answer(delay=0.1)
    records, reply = await extract(SCRIPTED[kind])
    assert names(records) == NAMES
    assert "PARTIAL" not in reply


@pytest.mark.parametrize("indexed", [True, False])
async def test_a_virtual_list_that_recycles_its_rows(extract, indexed):
    """A run of equal rows, longer than the window, is told apart by position alone."""
    wanted = ["same" if 30 <= number < 60 else f"Row {number}" for number in range(100)]
    records, _ = await extract(f"""<div role=grid><div role=row><b role=columnheader>Name</b></div>
      <div id=view style="height:300px; overflow:auto"><div id=space style="height:3000px; position:relative">
      </div></div></div><script>
      const all = {json.dumps(wanted)};
      space.innerHTML = '<div role=row style="position:absolute; height:30px"><i role=gridcell></i></div>'.repeat(13);
      (view.onscroll = () => {{
        const first = Math.min(Math.floor(view.scrollTop / 30), 87);
        for (let n = first; n < first + 13; n++) {{
          const row = space.children[n % 13];
          row.style.transform = `translateY(${{n * 30}}px)`;
          row.firstChild.textContent = all[n];
          if ({json.dumps(indexed)}) row.ariaRowIndex = n + 2;
        }}
      }})();
      view.scrollTop = 900;</script>""")
    assert names(records) == wanted


async def test_whole_pages_of_equal_rows_stay(extract):
    records, _ = await extract(paged(numbers, ["same"] * 25))
    assert names(records) == ["same"] * 25


async def test_a_row_that_slides_onto_the_next_page_is_kept_once(extract):
    def answer(request):
        rows = [f"<a href=/r/{n}>{n}</a>" for n in ((3, 4, 5) if request.query else (1, 2, 3))]
        return table(rows) + "<a href=?page=2>Next</a>" * (not request.query)

    records, reply = await extract(answer)
    assert names(records) == list("12345")
    assert "changed while it was read" in reply


async def test_the_page_limit_is_stated_and_the_result_marked(tools, site):
    await tools.navigate(url=site.page(paged(numbers)))
    reply = await tools.extract_data(maxPages=2)
    assert reply.startswith("PARTIAL: 20 records on 2 pages (limit 2).\nIt reached the limit of 2 pages.")
    assert saved(tools, reply).read_text().startswith("> **Partial.** It reached the limit")
    assert "**Partial.**" in saved(tools, reply).with_name("how.md").read_text()
    assert "/?page=3" not in site.hits("/")


async def test_a_total_that_disagrees_is_told(extract):
    _, reply = await extract(table(NAMES[:5]) + "<p>Showing 1 to 5 of 1,200 entries")
    assert reply.startswith('PARTIAL: 5 records.\nThe page says "1 to 5 of 1,200", and 5 were read.')


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (Answer("Sorry", 500), "HTTP 500"),
        (redirect("/login"), "/login, which has no such list"),
        ("Too many requests", "Page 2 has no such list"),
    ],
)
async def test_what_was_read_before_a_fault_is_saved(extract, site, second, cause):
    site["/login"] = "<input type=password>"
    records, reply = await extract(lambda r: second if r.query else table(NAMES[:10]) + "<a href=?page=2>Next</a>")
    assert names(records) == NAMES[:10]
    assert reply.startswith("PARTIAL")
    assert cause in reply


async def test_a_pager_that_moves_on_while_its_request_fails_doubles_nothing(extract, site):
    site["/slow"] = Answer(status=503)
    script = "body.innerHTML = rows(0, 10); on.onclick = () => { range.textContent = '11–20 of 25'; later(); }"
    records, reply = await extract(scripted("<span id=range>1–10 of 25</span><button id=on>Next</button>", script))
    assert names(records) == NAMES[:10]
    assert "failed: HTTP 503" in reply


async def test_another_tables_pager_and_a_wizards_next_are_left_alone(extract, site):
    page = f"""{table(NAMES)}<h2>Log</h2>{table("ab")}<a href=?log=2>Next</a>"""
    assert names((await extract(page))[0]) == NAMES
    assert names((await extract(f"<form method=post>{table(NAMES)}<button>Next</button></form>"))[0]) == NAMES
    assert (site.hits("/?"), site.writes) == ([], [])
