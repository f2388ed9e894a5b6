"""A page before and after a change. `data-it` marks the element that a step means; no rule reads that attribute."""

SEARCH = "<form><input name=q aria-label=Find>{}<button type=reset>Reset</button></form>"
TOOLS = "<div role=toolbar><button>Print</button>{}<button>Export PDF</button></div>"
MENU = "<nav><a href=/home>Home</a>{}<a href=/orders/archive>Orders archive</a></nav>"
FIELDS = "<form><label>First name <input name=first></label>{}<label>City <input name=city></label></form>"
SECTIONS = "<section><h2>Billing</h2>{}</section><section><h2>Shipping</h2>{}</section>"
ROWS = "<table><tr><th>Name<th>Do<tr><td>Ada<td><button>Open</button>{}<tr><td>Grace<td><button>Open</button></table>"
SAVING = "<form method=post><input aria-label=Title>{}<button>Save and add another</button></form>"

EXPORT = "<button data-it>Export CSV</button>"
ORDERS = "<a data-it href=/orders>Orders</a>"
EMAIL = "<label>Email <input data-it name=email></label>"
EDIT = SECTIONS.format("<button data-it>Edit</button>", "<button>Edit</button>")
ALAN = ROWS.format("<tr><td>Alan<td><button data-it>Open</button>")


def _in(page, before, after):
    return page.format(before), page.format(after)


SURVIVING = {
    "renamed: longer": _in(TOOLS, EXPORT, "<button data-it>Export as CSV</button>"),
    "renamed: shorter": _in(TOOLS, "<button data-it>Refresh list</button>", "<button data-it>Refresh</button>"),
    "renamed: case": _in(TOOLS, EXPORT, "<button data-it>EXPORT CSV…</button>"),
    "renamed: id kept": _in(
        TOOLS, "<button data-it id=get>Export</button>", "<button data-it id=get>Download</button>"
    ),
    "renamed: test id kept": _in(
        TOOLS, "<button data-it data-testid=f>Filter</button>", "<button data-it data-testid=f>Narrow</button>"
    ),
    "renamed: submit": _in(SEARCH, "<button data-it>Search</button>", "<button data-it>Go</button>"),
    "renamed: save": _in(SAVING, "<button data-it>Save</button>", "<button data-it>Save changes</button>"),
    "renamed: link": _in(MENU, ORDERS, "<a data-it href=/orders>Purchases</a>"),
    "renamed: translated": _in(MENU, ORDERS, "<a data-it href=/orders>Bestellungen</a>"),
    "renamed: with a count": _in(MENU, ORDERS, "<a data-it href=/sales/orders>Orders (3)</a>"),
    "renamed: label": _in(FIELDS, EMAIL, "<label>Your address <input data-it name=email></label>"),
    "renamed: label and name": _in(FIELDS, EMAIL, "<label>E-mail * <input data-it name=mail></label>"),
    "renamed: placeholder kept": _in(
        FIELDS,
        "<input data-it aria-label=Zip placeholder=Postcode>",
        "<input data-it aria-label=Code placeholder=Postcode>",
    ),
    "renamed: checkbox": _in(
        FIELDS,
        "<label><input data-it type=checkbox name=news> Newsletter</label>",
        "<label><input data-it type=checkbox name=news> Keep me posted</label>",
    ),
    "renamed: nothing else to go by": _in(TOOLS, "<button data-it>Reload</button>", "<button data-it>Refresh</button>"),
    "moved: out of its toolbar, renamed": (
        TOOLS.format(EXPORT),
        TOOLS.format("") + "<footer><button data-it>Export CSV file</button>",
    ),
    "moved: link to the footer, renamed": (
        MENU.format(ORDERS),
        MENU.format("") + "<footer><a data-it href=/orders>All sales</a>",
    ),
    "moved: field to another form, renamed": (
        FIELDS.format(EMAIL),
        FIELDS.format("") + "<form><label>Contact <input data-it name=email></label></form>",
    ),
    "moved: twins change places": (
        EDIT,
        "<section><h2>Shipping</h2><button>Edit</button></section>"
        "<div><h2>Billing</h2><button data-it>Edit</button></div>",
    ),
    "moved: rows become a list": (
        ALAN,
        "<ul><li><b>Grace</b> <button>Open</button><li><b>Alan</b> <button data-it>Open</button>"
        "<li><b>Ada</b> <button>Open</button></ul>",
    ),
    "moved: a twin appears elsewhere": (SECTIONS.format("<button data-it>Edit</button>", ""), EDIT),
    "moved: into a dialog, renamed": (
        TOOLS.format(EXPORT),
        TOOLS.format("") + "<dialog open><button data-it>CSV export</button></dialog>",
    ),
    "wrapped: button becomes a link": _in(TOOLS, EXPORT, "<div><a data-it href=#><span>Export CSV</span></a></div>"),
    "wrapped: link becomes a button": _in(MENU, ORDERS, "<div><button data-it><span>Orders</span></button></div>"),
    "wrapped: link becomes a tab": _in(
        MENU, ORDERS, "<div role=tablist><a data-it role=tab href=/orders>Orders</a></div>"
    ),
    "wrapped: with an icon": _in(
        TOOLS, EXPORT, "<span><button data-it><img alt=table src=data:,> Export CSV</button></span>"
    ),
    "wrapped: field becomes a search box": _in(
        FIELDS, EMAIL, "<div><label>Email <span><input data-it type=search name=e></span></label></div>"
    ),
    "wrapped: in a frame": _in(TOOLS, EXPORT, "<iframe srcdoc='<a data-it href=#>Export CSV</a>'></iframe>"),
    "wrapped: checkbox becomes a switch": _in(
        FIELDS,
        "<label><input data-it type=checkbox> Gift</label>",
        "<div><button data-it type=button role=switch>Gift</button></div>",
    ),
    "wrapped: a row's button becomes a link": (
        ALAN,
        ROWS.format("<tr><td>Alan<td><div><a data-it href=#>Open</a></div>"),
    ),
}

REMOVED = {
    "a sibling with a like name stays": _in(TOOLS, EXPORT, ""),
    "a longer name stays": _in(TOOLS, "<button data-it>Export</button>", ""),
    "another takes its place": _in(TOOLS, EXPORT, "<button>Import CSV</button>"),
    "a new one of another format": _in(TOOLS, EXPORT, "<button>Export XML</button>"),
    "its opposite": _in(TOOLS, "<button data-it>Select</button>", "<button>Select none</button>"),
    "a link below it stays": _in(MENU, ORDERS, ""),
    "a new link with a like name": _in(MENU, ORDERS, "<a href=/work-orders>Work orders</a>"),
    "a field": _in(FIELDS, EMAIL, ""),
    "a new field in its place": _in(FIELDS, EMAIL, "<label>Backup email <input name=backup></label>"),
    "its twin stays": (EDIT, SECTIONS.format("", "<a href=#>Edit</a>")),
    "its row": (ALAN, ROWS.format("")),
    "the other submit stays": _in(SAVING, "<button data-it>Save</button>", ""),
    "the submit now deletes": _in(SEARCH, "<button data-it id=go>Search</button>", "<button id=go>Delete all</button>"),
    "the submit now publishes": _in(SAVING, "<button data-it>Preview</button>", "<button>Publish</button>"),
}
