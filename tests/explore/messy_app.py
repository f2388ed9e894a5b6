"""An app with many ways to a screen that are not links, and many ways to walk in circles."""

import itertools

from tests.support.site import Answer

PEOPLE = ["alice", "bob", "carol", "dave", "erin", "frank"]
FILES = ["README.md", "src/main.py", "src/deep/er/tool.py", "docs/guide.md", "LICENSE.txt"]

_visits = itertools.count(1)
_BANNER = """<div id=banner style="position:fixed;inset:0;background:#fff8"><div style="background:#eee">
    <p>We use cookies.</p><button onclick="consent('all')">Accept all</button>
    <button onclick="consent('none')">Reject all</button></div></div>
    <script>function consent(to) { document.cookie = `consent=${to};path=/`; banner.remove() }</script>"""
_HEADER = """<style>.drop ul {display:none} .drop:hover ul {display:block}</style>
    <header><nav><a href=/people>People</a> <a href=/settings>Settings</a> <a href=/orders>Orders</a>
    <a href=/calendar>Calendar</a> <a href=/shop>Shop</a> <a href=/feed>Feed</a> <a href=/code>Code</a>
    <a href=/console>Console</a> <a href=/portal>Portal</a> <a href=/projects>Projects</a>
    <button aria-haspopup=menu onclick="more.innerHTML =
        `<button onclick=&quot;location = '/billing'&quot;>Billing</button>`">More</button>
    <span id=more></span>
    <button onmouseenter="tips.innerHTML = '<a href=/guide>Guide</a>'">Learn</button><span id=tips></span>
    <div class=drop>Tools<ul><li><a href=/importer>Importer</a></ul></div></nav></header>"""


def build(site):
    def page(body):
        def answer(request):
            banner = "" if "consent=" in request.headers.get("cookie", "") else _BANNER
            content = body(request) if callable(body) else body
            return f"{_HEADER}<main>{content}</main><footer>Visit {next(_visits)}</footer>{banner}"

        return answer

    def table(rows):
        return f"<table><tr><th>Name<th>State</tr>{''.join(rows)}</table>"

    site["/"] = page("""<h1>Home</h1><time id=clock></time>
        <script>setInterval(() => clock.textContent = new Date().toISOString(), 50)</script>
        <form action=/found><input type=search name=q aria-label=Find></form><p>Valves and pumps</p>
        <button onclick="window.open('/preview')">Preview</button> <a href=/gone>Gone</a> <a href=/broken>Broken</a>
        <a href=/report>Report</a>
        <button aria-expanded=false onclick="side.innerHTML = '<a href=/audit>Audit</a>'">Sidebar</button>
        <p id=side></p>""")
    for path, heading in {
        "billing": "Billing",
        "guide": "Guide",
        "importer": "Importer",
        "audit": "Audit",
        "preview": "Preview",
        "found": "Results",
    }.items():
        site[f"/{path}"] = page(f"<h1>{heading}</h1>")
    site["/audit"] = page("""<h1>Audit</h1><div role=dialog id=news aria-label="New!" style="position:fixed;inset:0">
        <p>Audits are faster now.</p><button onclick=news.remove()>Close</button></div>""")
    site["/broken"] = Answer("<h1>Oops</h1>", 500)
    site["/report"] = Answer("a,b", content_type="text/csv")
    site["/people"] = page(
        "<h1>People</h1>" + table(f"<tr><td><a href=/people/{n}>{n.title()} Smith</a><td>Active" for n in PEOPLE)
    )
    for name in PEOPLE:
        site[f"/people/{name}"] = page(f"<h1>{name.title()} Smith</h1><h2>Contact</h2><p>{name}@example.test")
    site["/settings"] = page(
        "<h1>Settings</h1>"
        "<ul><li><a href=/settings/keys>Keys</a><li><a href=/settings/tags>Tags</a></ul>"
        "<input><script>missing()</script>"
    )
    site["/settings/keys"], site["/settings/tags"] = page("<h1>Keys</h1><p>None yet"), page("<h1>Tags</h1><p>None yet")
    site["/orders"] = page(
        "<h1>Orders</h1>"
        + table(
            f"<tr style=cursor:pointer onclick=\"location = '/orders/{n}'\"><td>Order {n}<td>Paid" for n in range(1, 30)
        )
    )
    site["/orders/1"] = page("""<h1>Order 1</h1><div role=tablist>
        <button role=tab aria-selected=true onclick="show(this, 'Two valves')">Items</button>
        <button role=tab onclick="show(this,
        `<button onclick=note.showModal()>Add note</button>`)">History</button></div>
        <div role=tabpanel id=panel>Two valves</div>
        <dialog id=note aria-label="New note"><label>Text <input></label>
        <button onclick=note.close()>Cancel</button></dialog>
        <script>function show(tab, content) { for (const other of tab.parentNode.children) other.ariaSelected =
        other === tab;
            panel.innerHTML = content }</script>""")
    site["/projects"] = page(
        "<h1>Projects</h1>" + table(f"<tr><td><a href=/projects/{n}>Project {n}</a><td>Open" for n in (1, 2, 3))
    )
    site["/projects/1"] = site["/projects/3"] = page("<h1>Project 1</h1><button disabled>Plan</button><p>No tasks")
    site["/projects/2"] = page(
        "<h1>Project 2</h1><button disabled>Plan</button>"
        + table(f"<tr><td><a href=/tasks/{n}>Task {n}</a><td>Open" for n in (1, 2))
    )
    site["/tasks/1"] = site["/tasks/2"] = page("<h1>Task</h1>")

    def calendar(request):
        month = int(request.query.get("month", 5))
        name = ["January", "February", "March", "April", "May", "June"][month % 6]
        return f"<h1>{name} 2026</h1><a href=?month={month - 1}>Earlier</a> <a href=?month={month + 1}>Later</a>"

    def shop(request):
        query = request.target.partition("?")[2]
        facets = "".join(
            f'<a href="?{query}&{key}={value}">{key} {value}</a> ' for key in ("colour", "brand") for value in "abc"
        )
        return f"<h1>Shop</h1>{facets}" + table(f"<tr><td>Thing {n}<td>Sold" for n in range(0 if query else 5))

    site["/calendar"], site["/shop"] = page(calendar), page(shop)
    site["/feed"] = page("""<h1>Feed</h1><ul id=posts></ul><p id=end>…</p><script>new IntersectionObserver(() => {
        for (let n = 0; n < 30; n++) posts.insertAdjacentHTML('beforeend',
        `<li>Post ${Math.random()}`) }).observe(end)</script>""")
    site["/code"] = page(
        "<h1>Code</h1>" + table(f"<tr><td><a href=/code/main/{path}>{path}</a><td>Clean" for path in FILES)
    )
    for path in FILES:
        site[f"/code/main/{path}"] = page(f"<h1>{path}</h1><h2>Contents</h2><h2>Authors</h2><pre>text</pre>")
    site["/console"] = page("""<div id=view><h1>Console</h1>
        <button onclick="view.innerHTML = `<h1>Queues</h1>
        <button onclick=&quot;view.innerHTML = '<h1>Dead letters</h1>'&quot;>Failures</button>`">Queues</button>
        <button onclick="location.hash = '/jobs'">Jobs</button>
        <a href=/console/live onclick="event.preventDefault(); history.pushState(0, '', this.href);
        view.innerHTML = '<h1>Live view</h1>'">Live</a></div>
        <script>(onhashchange = () => { if (location.hash === '#/jobs')
        view.innerHTML = '<h1>Jobs</h1>' })()</script>""")
    site["/portal"] = page("<iframe src=/portal/first title=Content></iframe>")
    site["/portal/first"], site["/portal/second"] = (
        "<h1>Portal</h1><a href=/portal/second>Onward</a>",
        "<h1>Inside the frame</h1>",
    )
    return site.url + "/"
