"""What a run records of the words that a person sees."""

from brow_use.extract.trace import Trace

KEY = "sk4Tg7Wn2Qs9Xe5Jc8RaB6"
PAGE = f"""<html lang=de><meta charset=utf-8>
<style>.sr {{position: absolute; clip: rect(0, 0, 0, 0)}} i {{font-family: "Material Icons"}}</style>
<nav><ul><li>Verkauf<li><a href=/ class=active><i>inbox</i> Kunden <b>12</b><span class=sr> neue</span></a>
<li><a href=/>Lager</a><ul hidden><li><a href=/>Artikel</a></ul></ul></nav>
<div style="font-size: 30px">Kundenliste</div><h2><span class=sr>Abschnitt</span> Filter</h2>
<form><p><label>Name <input aria-describedby=tip></label><p id=tip>Wie im Ausweis.
<div><label for=ort>Ort</label><input id=ort><small>API key: {KEY}</small></div><label>PLZ <input></label></form>
<div role=dialog><div><b>Kunde anlegen</b></div><div>Bitte ausfüllen</div></div>"""


def test_a_run_records_painted_words_help_and_the_menus_tree(site, explore):
    site["/"] = PAGE
    page = next(Trace(explore(site.url, "--max-actions", "1").trace).steps()).page
    assert (page.lang, page.headline) == ("de", "Kundenliste")
    customers, stock, name, town, postcode = page.controls
    assert (customers.painted, customers.menu_parents, customers.is_current) == ("Kunden", ("Verkauf",), True)
    assert (stock.painted, stock.is_current) == (None, False)
    assert [(link.name, link.menu_parents) for link in page.hidden_links] == [("Artikel", ("Verkauf", "Lager"))]
    assert (name.help, town.help, postcode.help) == ("Wie im Ausweis.", "API key: ***", "")
    titles = [node.painted for node in page.tree.walk() if node.role in ("heading", "dialog")]
    assert titles == ["Filter", "Kunde anlegen"]


def test_a_bar_at_the_windows_edge_is_a_menu_and_a_page_root_is_no_pager(site, explore):
    links = "".join(f"<div><a href=/{name}>{name}</a></div>" for name in ("orders", "stock", "staff"))
    site["/"] = f"""<body style="margin: 0 0 0 80px">
    <div style="position: fixed; inset: 0 auto 0 0; width: 64px">{links}<button id="menu:_r_3c_:trigger"></button></div>
    <div style="position: fixed; inset: 0 0 0 auto; width: 200px">{links}<textarea aria-label=Note></textarea></div>
    <div class="PageRoot pagina">{links}<p class=grid-pager><a class=PageRight href=/?p=2>2</a></div>"""
    page = next(Trace(explore(site.url, "--max-actions", "1").trace).steps()).page
    assert [control.in_menu for control in page.controls] == [True] * 4 + [False] * 8
    assert page.controls[3].hint == "menu trigger"
    assert [control.name for control in page.controls if control.shapes_view] == ["2"]
