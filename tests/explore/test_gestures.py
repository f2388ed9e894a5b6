"""Screens behind more than a link or a click, and the order and economy with which they are sought."""

import threading

from websockets.sync.server import serve

from tests.support.site import Answer

ROWS = "<tr><td>{0}<td>Pump<td>Oslo<tr><td>{0}<td>Valve<td>Rome"
HEAD = "<tr><th><th>Name<th>City"


def test_screens_behind_other_gestures_are_found(site, explore):
    pages = {
        "double": f"""<table>{HEAD}{ROWS.format("")}</table><script>
          for (const row of document.querySelectorAll("tr + tr"))
            row.addEventListener("dblclick", () => location = "/found/double")</script>""",
        "tick": f"""<table onchange="go.disabled = this.querySelectorAll(':checked').length < 2">
          {HEAD}{ROWS.format("<input type=checkbox>")}</table>
          <button id=go disabled onclick="location = '/found/tick'">Vergleichen</button>""",
        "form": "<form action=/found/form><label>Tag <input type=date name=on required></label><button>Los</button>",
        "context": f"""<table>{HEAD}{ROWS.format("")}</table><ul role=menu id=menu hidden><li role=menuitem
          onclick="location = '/found/context'">Verlauf</ul><script>
          for (const row of document.querySelectorAll("tr + tr"))
            row.oncontextmenu = () => menu.hidden = false</script>""",
        "scroll": """<button>Info</button><div style="height: 3000px"></div><div id=end></div><script>
          new IntersectionObserver(([{isIntersecting}]) => isIntersecting
            && (end.innerHTML = "<a href=/found/scroll>Archiv</a>")).observe(end)</script>""",
    }
    site["/"] = "<h1>Start</h1><nav>" + "".join(f"<a href=/{name}>{name}</a> " for name in pages) + "</nav>"
    for name, body in pages.items():
        site[f"/{name}"] = f"<h1>{name}</h1>{body}"
        site[f"/found/{name}"] = f"<h1>Behind {name}</h1><label>{name} <input></label>"
    run = explore(site.url)
    assert {f"Behind {name}" for name in pages} <= set(run.headings)
    assert [edge.get("gesture") for edge in run.edges("double", "Behind double")] == ["double"]
    assert site.writes == []


def test_a_tree_of_indented_lines_is_walked_to_its_leaves(site, explore):
    site["/"] = """<nav><table id=tree></table></nav><main id=view><h1>Start</h1></main><script>
      const all = {Verkauf: {Setup: {Kunden: 0}, Belege: 0}, Einkauf: {Setup: {Lieferanten: 0}, Belege: 0}};
      const lines = (level, path) => Object.entries(level).map(([name, inner]) => {
        const row = document.createElement("tr"), cell = row.insertCell(), trail = [...path, name];
        Object.assign(cell, {textContent: name, style: `padding-left: ${path.length}em; cursor: pointer`});
        cell.onclick = () => inner ? row.after(...lines(inner, trail)) : view.innerHTML = `<h1>${trail.join(" ")}</h1>`;
        return row;
      });
      tree.append(...lines(all, []))</script>"""
    assert set(explore(site.url).headings) == {
        "Start", "Verkauf Belege", "Einkauf Belege", "Verkauf Setup Kunden", "Einkauf Setup Lieferanten",
    }  # fmt: skip


def test_over_a_socket_the_menu_is_used_and_no_other_control(site, explore):
    heard = []

    def echo(socket):
        for message in socket:
            heard.append(message)
            socket.send(message)

    with serve(echo, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        entries = "".join(f"<li onclick=say(this)>{name}" for name in ("Tickets", "Kunden", "Escalate"))
        site["/"] = f"""<aside><ul>{entries}</ul><button onclick=say(this)>Alpha</button></aside>
          <main><h1 id=title>Start</h1><ul><li onclick=say(this)>Beta<li onclick=say(this)>Gamma</ul></main><script>
          const socket = new WebSocket("ws://127.0.0.1:{server.socket.getsockname()[1]}");
          const say = (element) => socket.send(element.textContent);
          socket.onmessage = ({{data}}) => title.textContent = data</script>"""
        run = explore(site.url)
    assert run.headings == ["Start", "Tickets", "Kunden"]
    assert set(heard) == {"Tickets", "Kunden"}


def test_what_a_kind_of_control_does_is_learnt_once_and_what_is_not_tried_is_listed(site, explore):
    names = "Anna Bert Carl Dora Emil Fritz Gerd Hans Ida Jan Karl Lena".split()
    menu = "<nav>" + "".join(f"<a href=/{name}>{name}</a> " for name in names) + "</nav>"
    site["/"] = f"{menu}<h1>Start</h1><button>Print queue</button>"
    for name in names:
        tips = "".join(f"<button class=tip onclick=this.after('?')>{name} {word}</button>" for word in names[:6])
        site[f"/{name}"] = f"{menu}<h1>{name}</h1>{tips}"
    site.routes["/Lena"] += (
        "<button class=primary onclick=box.showModal()>Neu</button><dialog id=box><h2>Neue Lena</h2></dialog>"
    )
    run = explore(site.url)
    assert "Neue Lena" in run.headings
    assert run.summary["actions"] <= 3 * len(run.urls)
    assert [entry["kind"] for entry in run.map["skipped"] if entry["name"] == "Print queue"] == ["idle"]


def test_lists_and_their_forms_come_before_reports_and_another_area_comes_last(site, explore):
    def submenu(title, *names):
        links = "".join(f"<a href=/admin/{name}>{name}</a> " for name in names)
        return (
            f"""<button aria-expanded=false onclick="this.nextSibling.innerHTML = '{links}'">{title}</button><p></p>"""
        )

    menu = f"<nav>{submenu('Berichte', 'umsatz', 'lager', 'kosten')}{submenu('Daten', 'kunden', 'orte')}</nav>"

    def page(request):
        form = f"<a href={request.path}/anlegen>Anlegen</a>" * request.path.endswith(("kunden", "orte"))
        return f"{menu}<h1>{request.path}</h1><label>{request.path} <input></label>{form} <a href=/shop>Laden</a>"

    site.fallback = page
    assert explore(f"{site.url}/admin/").urls == [
        "/admin/", "/admin/umsatz", "/admin/kunden", "/admin/orte", "/admin/kunden/anlegen", "/admin/orte/anlegen",
        "/admin/lager", "/admin/kosten", "/shop",
    ]  # fmt: skip


def test_findings_leave_out_hidden_links_and_only_the_errors_of_a_blocked_request(site, explore):
    site["/"] = """<h1>Start</h1><a href=/gone>Alt</a><a href=/bulk hidden>Alle</a><script>console.error("No chart");
      fetch("/seen", {method: "PUT"}).then((answer) => console.error("Request failed", answer.status))</script>"""
    findings = [(finding["kind"], finding["detail"]) for finding in explore(site.url).map["findings"]]
    assert findings == [("console-error", "No chart"), ("broken-link", 'The link to "Alt" answers with HTTP 404')]


def test_a_menu_that_is_drawn_late_on_a_second_visit_is_waited_for(site, explore):
    site["/"] = """<nav id=menu></nav><main id=view><h1>Start</h1></main><script>
      const draw = () => menu.innerHTML = ["Kunden", "Belege"].map((name) =>
        `<button onclick="location = '/${name}'">${name}</button>`).join("");
      if (document.cookie) new Worker("/timer.js").onmessage = draw; else draw();
      document.cookie = "seen=1"</script>"""
    site["/timer.js"] = Answer("setTimeout(postMessage, 1500, 0)", content_type="text/javascript")
    site["/Kunden"], site["/Belege"] = "<h1>Kunden</h1><input aria-label=Ort>", "<h1>Belege</h1><a href=/>Start</a>"
    assert {"Kunden", "Belege"} <= set(explore(site.url).headings)
