import pytest

from tests.support.site import html

pytestmark = pytest.mark.slow

GROUPS = {"Fleet": ("Rafts", "Docks"), "People": ("Crews", "Guests"), "Money": ("Bills", "Fees")}


def page(title, body=""):
    groups = "".join(
        f"<div class=group><h3>{group}</h3>{''.join(f'<p><a href=/{name.lower()}>{name}</a>' for name in names)}</div>"
        for group, names in GROUPS.items()
    )
    return html(f"<div class=sidebar>{groups}</div><h1>{title}</h1>{body}", title)


def test_the_menu_beside_an_empty_list_is_not_its_records(cli, site):
    rows = "".join(f"<tr><td><a href=/rafts/{n}>Raft {n}</a><td>{n + 3} people<td>Red" for n in range(1, 7))
    site["/rafts"] = page("Rafts", f"<table><tr><th>Name<th>Size<th>Color{rows}</table>")
    site["/docks"] = page("Docks", "<a href=/docks/new>New dock</a><p>No docks found")
    site["/docks/new"] = page("New dock", "<form method=post><label>Name <input name=a></label><button>Save</form>")
    site["/"] = page("Home")
    site.fallback = lambda request: page(request.path.strip("/").title())
    cli("explore", site.url)
    assert "shows no list" in cli("data", "docks", status=1).stderr
