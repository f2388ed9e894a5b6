"""Screens that share a URL pattern or a template are told apart by the way to them."""

from brow_use.identity.urls import is_id, is_token, list_role

SEARCH = "<label>Suche <input></label><button>Hilfe</button><button>Konto</button>"


def table(*rows):
    return "<table><tr><th>Name<th>Stand" + "".join(f"<tr><td>{row}<td>neu" for row in rows) + "</table>"


def test_entries_of_the_navigation_are_screens_and_their_parameter_is_learnt(site, explore):
    kinds = {"beitrag": "Beiträge", "seite": "Seiten", "termin": "Termine", "ort": "Orte", "person": "Personen"}
    menu = "<nav>" + "".join(f"<a href=/liste?art={key}>{name}</a> " for key, name in kinds.items()) + "</nav>"

    def listed(request):
        kind = request.query["art"]
        return f"{menu}<h1>{kinds[kind]}</h1>{table(*(f'<a href=/satz?nr={n}>{kind} {n}</a>' for n in (77, 78, 79)))}"

    site["/"], site["/liste"] = f"{menu}<h1>Start</h1>", listed
    site["/satz"] = lambda request: f"{menu}<h1>Satz {request.query['nr']}</h1><label>Titel <input></label>"
    run = explore(site.url)
    patterns = [screen["urlPattern"] for screen in run.map["screens"]]
    assert patterns == ["/", *(f"/liste?art={key}" for key in kinds), "/satz?nr={id}"]
    assert run.map["gaps"] == []


def test_a_wikis_special_pages_are_screens_and_its_articles_are_one(site, explore):
    special = [f"Spezial:{name}" for name in "Log Datei Export Rechte Gruppen Links Seiten Statistik".split()]
    articles = [f"Artikel_{letter}" for letter in "ABCDEFGHIJKL"]

    def links(titles):
        return "<ul>" + "".join(f"<li><a href=?title={title}>{title}</a>" for title in titles) + "</ul>"

    def page(request):
        title = request.query.get("title", "Start")
        own = {"Spezial:Alle": links(special), "Start": links(articles)}.get(title, "<p>Text")
        field = f"<label>{title[8:]} <input></label>" * (title in special)
        return f"<nav>{links(['Start', 'Spezial:Alle', 'Spezial:Log'])}</nav>{SEARCH}<h1>{title}</h1>{own}{field}"

    site["/"] = page
    run = explore(site.url)
    assert set(special) <= set(run.headings)
    assert len(site.hits("/?title=Artikel")) < len(articles) / 2


def test_numbered_pages_of_one_template_are_screens_where_they_offer_other_controls(site, explore):
    names = "Anker Formular Rahmen Skript Taste Verweis".split()
    site["/"] = "<h1>Kurs</h1>" + "".join(f"<p><a href=/teil/{n}.php>{name}</a>" for n, name in enumerate(names, 11))
    for number, name in enumerate(names, 11):
        site[f"/teil/{number}.php"] = f"{SEARCH}<h1>Kurs</h1><label>{name} <input></label>"
    assert len(explore(site.url).urls) == 1 + len(names)


def test_an_id_and_a_sort_order_are_known_by_whole_words():
    assert [list_role(key) for key in ("order_id", "orderNo", "order", "sort_order", "page_no", "last_update")] == [
        "", "", "sort", "sort", "paging", "",
    ]  # fmt: skip
    assert [is_id(segment) for segment in ("step-1", "INV-1", "item-17")] == [False, True, True]
    assert [is_id(segment) for segment in ("xKvjRJStaXzkJLmOaFnguZ", "userAccountSettingsPage")] == [True, False]
    assert [is_token(text) for text in ("2u5jqOYlHGv1ql0vpmPs8r", "S3BucketV2ConfigPage")] == [True, False]


def test_cards_that_are_links_are_rows_and_a_link_that_is_switched_off_is_not_followed(site, explore):
    keys = ["7KvjRJStaXzkJLmOaFnguY", "3tSVopWMRLTXcjQKGHsTFI", "7PZxcRkjk4qDgDpKW4Jo4z", "xKvjRJStaXzkJLmOaFnguZ"]
    card = "<a class=card href={} style=display:block><div>{}</div><div>{}</div></a>"
    tiles = "".join(card.format(f"/{name}", name, "Bereich") for name in ("kunden", "lager", "kasse"))
    cards = "".join(card.format(f"/post/{key}", f"Von {key[:3]}", "Hallo") for key in keys)
    site["/"] = f"<h1>Eingang</h1><div>{tiles}</div><div>{cards}</div>"
    back = "<a class=disabled style=pointer-events:none href=/post/false>Vorige</a>"
    site.fallback = lambda request: f"<h1>{request.path[1:5]}</h1>{SEARCH}{back}"
    run = explore(site.url)
    assert sorted(s["urlPattern"] for s in run.map["screens"]) == ["/", "/kasse", "/kunden", "/lager", "/post/{id}"]
    assert [c["name"][:7] for c in run.map["screens"][0]["controls"] if "row" in c] == ["Von 7Kv"]
    assert site.hits("/post/false") == []


def test_records_whose_urls_begin_with_their_kind_are_screens_for_each_kind(site, explore):
    site["/"] = f"<h1>Start</h1>{table(*(f'<a href=/{key}>{key}</a>' for key in 'fall11 fall12 brief11'.split()))}"
    history = "<table><tr><th>Datum<th>Wer<th>Was<tr><td>a<td>b<td>c</table>"
    site["/fall11"] = site["/fall12"] = lambda request: f"<p>{request.path}</p>{history}{SEARCH}"
    site["/brief11"] = history
    assert [url.rpartition("/")[2] for url in explore(site.url).urls] == ["", "fall11", "brief11"]


def test_a_dialog_that_every_page_has_is_not_tried_on_all_of_them(site, explore):
    names = [f"Bereich{letter}" for letter in "ABCDEFGHIJ"]
    menu = "<nav>" + "".join(f"<a href=/{name}>{name}</a> " for name in names) + "</nav>"
    notes = """<main><h1>{0}</h1><button onclick="fetch('/offen');d.showModal()">Notizen</button></main>
<dialog id=d><h2>Notizen zu {0}</h2><label>Text <input></label><label>Autor <input></label>
<button>OK</button></dialog>"""
    site.fallback = lambda request: menu + notes.format(request.path[1:] or "Start")
    run = explore(site.url)
    assert set(names) <= set(run.headings)
    assert 1 <= len(site.hits("/offen")) <= 5
