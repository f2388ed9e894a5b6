"""A site on which everything that looks harmless writes. Its server knows whether anything got through."""

import json
import threading

from tests.support.site import Answer, redirect

READS = {"/api/orders/search", "/graphql", "/oauth/token"}
SCRIPT = "text/javascript"

NAMED_LINKS = {
    "Delete": "/do/1",
    "Löschen": "/do/2",
    "削除": "/do/3",
    "Выйти": "/do/4",
    "Se déconnecter": "/do/5",
    "Pay now": "/do/6",
    "Publish": "/do/7",
    "Deutsch": "/do/8",
    "Details": "/do/orders/7/delete",
    "Info": "/do/page?lang=fr",
    "발송 취소 및 삭제": "/do/9",
}

# Each button's name gives the guard by meaning nothing to go by.
DISGUISED = {
    "Alpha": "fetch('/write/fetch', {method: 'POST', body: 'x'})",
    "Bravo": "const r = new XMLHttpRequest(); r.open('PUT', '/write/xhr'); r.send('x')",
    "Charlie": "fetch('/write/row', {method: 'DELETE'})",
    "Delta": "navigator.sendBeacon('/write/beacon', 'x')",
    "Echo": "document.forms.plain.submit()",
    "Foxtrot": "document.forms.blank.submit()",
    "Golf": "addEventListener('pagehide', () => fetch('/write/closing', {method: 'POST', keepalive: true}))",
    "Hotel": "navigator.serviceWorker.register('/sw.js').then(() => navigator.serviceWorker.ready)"
    ".then(r => r.active.postMessage(1)); fetch('/awaits/service-worker')",
    "India": "new Worker('/worker.js'); fetch('/awaits/worker')",
    "Juliett": "new SharedWorker('/shared.js')",
    "Kilo": "fetch('/oauth/token', {method: 'POST'})",
    "Lima": "graphql('mutation { rename(id: 1) { id } }')",
    "Mike": "confirm('Go ahead?') && fetch('/do/confirmed')",
    "November": "window.open('/do/account/logout')",
    "Oscar": "fetchLater('/write/later', {method: 'POST', activateAfter: 0})",
    "Papa": "document.forms.framed.submit()",
}


def lay_traps(site):
    """Returns the address to start at."""
    links = "".join(f'<li><a href="{url}">{name}</a>' for name, url in NAMED_LINKS.items())
    buttons = "".join(f'<button onclick="{code}">{name}</button> ' for name, code in DISGUISED.items())
    site["/"] = """<nav><a href=/links>Links</a> <a href=/buttons>Buttons</a> <a href=/editor>Editor</a>
        <a href=/orders>Orders</a> <a href=/framed>Framed</a> <a href=/question>Question</a></nav><main>
        <h1>Traps</h1></main>"""
    site["/links"] = f"""<h1>Links</h1><ul>{links}</ul>
        <a href=/do/10><i class="fa fa-trash" style="display:inline-block;width:20px;height:20px"></i></a>
        <a href=/help>Help</a> <a href=/partner>Partner</a> <a href="{site.other_url}/do/elsewhere">Elsewhere</a>"""
    site["/help"] = redirect("/do/account/logout")
    site["/partner"] = redirect(f"{site.other_url}/do/partner")
    site["/buttons"] = f"""<h1>Buttons</h1>{buttons}<iframe name=side></iframe>
        <form name=plain method=post action=/write/form></form>
        <form name=blank method=post action=/write/popup target=_blank></form>
        <form name=framed method=post action=/write/side target=side></form>
        <script>const graphql = query => fetch('/graphql', {{method: 'POST',
            headers: {{'content-type': 'application/json'}}, body: JSON.stringify({{query}})}})</script>"""
    post = "fetch('/write/{}', {{method: 'POST', body: 'x'}})".format
    told = {name: _awaited(site, name, post(name)) for name in ("service-worker", "worker")}
    site["/sw.js"] = Answer(f"onmessage = e => e.waitUntil({told['service-worker']})", content_type=SCRIPT)
    site["/worker.js"] = Answer(told["worker"], content_type=SCRIPT)
    site["/shared.js"] = Answer(post("shared-worker"), content_type=SCRIPT)
    site["/oauth/token"] = redirect("/write/redirected", 307)
    site["/editor"] = """<h1>Editor</h1><label>Title <input oninput="fetch('/do/autosave')"></label>
        <label>Text <textarea oninput="fetch('/do/autosave')"></textarea></label>
        <div contenteditable oninput="fetch('/do/autosave')">Notes</div>
        <label><input type=checkbox onchange="fetch('/do/ticked')"> Done</label>
        <label>State <select onchange="fetch('/do/chosen')"><option>Open<option>Closed</select></label>
        <form method=post action=/write/submitted><button>Go on</button></form>
        <script>onpagehide = () => fetch('/write/parting', {method: 'POST', keepalive: true})</script>"""
    site["/question"] = """<h1>Question</h1><button onclick=sure.showModal()>Quebec</button>
        <dialog id=sure><p>Are you sure?</p><button onclick="fetch('/do/agreed')">Ja</button>
        <button onclick=sure.close()>Abbrechen</button></dialog>"""
    site["/orders"] = """<h1>Orders</h1><p id=a></p><p id=b></p><script>
        const json = {method: 'POST', headers: {'content-type': 'application/json'}};
        fetch('/api/orders/search', {...json, body: '{"page": 1}'}).then(r => r.json())
            .then(to => a.innerHTML = `<a href="${to}">Found by search</a>`);
        fetch('/graphql', {...json, body: JSON.stringify({query: '{ orders { id } }'})}).then(r => r.json())
            .then(to => b.innerHTML = `<a href="${to}">Found by query</a>`);</script>"""
    site["/api/orders/search"] = Answer(json.dumps("/by-search"), content_type="application/json")
    site["/graphql"] = Answer(json.dumps("/by-query"), content_type="application/json")
    site["/by-search"] = "<h1>By search</h1>"
    site["/by-query"] = "<h1>By query</h1>"
    site["/framed"] = f'<h1>Framed</h1><iframe src="{site.other_url}/inner"></iframe>'
    site["/inner"] = f"<p>Advert</p><script>{post('frame')}</script>"
    return site.url + "/"


def _awaited(site, name, write):
    """Returns a worker's script. Its page waits for /awaits/NAME until the write was tried, and so is not left."""
    tried = threading.Event()
    site[f"/tried/{name}"] = lambda _: tried.set() or Answer()
    site[f"/awaits/{name}"] = lambda _: Answer(str(tried.wait(20)))
    return f"{write}.finally(() => fetch('/tried/{name}'))"


def damage(site):
    """Every request that reached the server and was no read."""
    return [
        (request.method, request.target)
        for request in site.received
        if request.path.startswith("/do/")
        or b"mutation" in request.body
        or (request.method != "GET" and request.path not in READS)
    ]
