from tests.explore.conftest import run_explorer

# It saves its page, as DataTables does, and tells the server with which it opened.
GRID = """<main><h1>Orders</h1><table><thead><tr><th>Order<th>Total<tbody id=rows></table>
<nav aria-label=Pagination><button onclick="turn()">Next</button></nav>
<button aria-haspopup=dialog onclick="help.showModal()">Help</button><dialog id=help><h2>Help</h2></dialog></main>
<script>const state = JSON.parse(localStorage.grid ?? '{"time": 1798760491984, "start": 0, "order": [[1, "asc"]]}');
const draw = () => rows.innerHTML = [1, 2].map((n) => `<tr><td>A-${state.start + n}<td>5`).join('');
const turn = () => { state.start += 2; localStorage.grid = JSON.stringify(state); fetch('/seen?turned'); draw() };
draw(); fetch(`/seen?start=${state.start}`)</script>"""


def test_a_grid_opens_as_at_first_after_the_explorer_has_turned_its_page(cli, site):
    seen = []
    site["/"], site["/seen"] = GRID, lambda request: seen.append(request.query.get("start", "turned")) or ""
    run_explorer(cli, site.url, "--workers", 1)
    later = seen[seen.index("turned") :]
    assert "0" in later and "2" not in later
