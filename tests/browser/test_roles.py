"""Each role and name of our own tree finds its element with `getByRole`, unless the tree marks it as unlisted."""

from collections import Counter

import pytest
from playwright.async_api import async_playwright

from brow_use.browser import scripts
from brow_use.browser.executable import find_browser
from brow_use.model.tree import Node

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
# The markup, and the role and name that our tree gives its subject. A `?` marks what getByRole cannot find.
CASES = {
    "<button aria-owns=more>Save</button><span id=more>all</span>": "button Saveall",
    "<a href=/a aria-owns='none more'>Go</a><div id=more>far</div>": "link Go far",
    "<button>Pick <select><option label=Short>Long</select></button>": "button Pick Short",
    "<div role=listbox><option label=Short>Long</option></div>": "option Short",
    f"<img src={PIXEL} width=50 usemap=#m alt=Map><map name=m><area href=/a alt=North coords=0,0,9,9></map>": "img Map",
    "<table summary=Prices><tr><td>1<td>2</table>": "table Prices",
    "<table summary=Prices><caption>Fees</caption><tr><td>1<td>2</table>": "table Fees",
    "<button role=generic>Save</button>": "button Save?",
    "<input role=generic aria-label=Name>": "textbox Name?",
    "<div role='generic button'>Save</div><button>Send</button>": "button Send",
    "<div role='unknown button'>Save</div>": "button Save",
    "<button>Save <span role=generic>now</span></button>": "button Save",
    "<button>Save <span role=strong>now</span> <em>too</em></button>": "button Save now too",
    "<a href=/a>Read <blockquote>this</blockquote></a>": "link Read",
    "<button aria-hidden=TRUE>Save</button>": "button Save?",
    "<div aria-hidden=True><a href=/a>Go</a></div>": "link Go?",
    "<button>Save <span aria-hidden=TRUE>x</span></button>": "button Save",
    "<button role=none disabled>Save</button>": "button Save?",
    "<fieldset disabled><input role=presentation aria-label=Name></fieldset>": "textbox Name",
    "<button role=none>Save</button>": "button Save",
    "<h2 role=none aria-describedby=x>Title</h2>": "heading Title",
    "<table role=presentation><tr><td><button>Save</button><td>2</table>": "button Save",
    "<ul role=none><li>One<li><a href=/a>Two</a></ul>": "link Two",
    "<table><tr><th>Alone</table><button>Save</button>": "button Save",
    "<table><tr><th scope=any>Name<td>Anna</table><button>Save</button>": "button Save",
    "<svg width=50 height=20><a href=/a xlink:title=Chart><text y=15>1</text></a></svg>": "link Chart",
    "<label>Name <input></label>": "textbox Name",
    "<input type=search placeholder=Find title=Search>": "searchbox Search",
    "<input list=l aria-label=City><datalist id=l></datalist>": "combobox City",
    "<input type=submit>": "button Submit",
    "<input type=image alt=Go width=20 height=20>": "button Go",
    "<span id=a hidden>First</span><button aria-labelledby='a b'>x</button><i id=b>last</i>": "button First last",
    "<label><input type=checkbox> Show <input value=5> rows</label>": "checkbox Show 5 rows",
    "<style>b::before { content: 'New ' }</style><button><b>user</b></button>": "button New user",
    f"<a href=/a><img src={PIXEL} alt=Home width=20></a>": "link Home",
    "<fieldset><legend>Address</legend><input></fieldset>": "group Address",
}


@pytest.fixture(scope="module")
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(playwright.chromium.executable_path))
        yield await browser.new_page()
        await browser.close()


@pytest.mark.parametrize(("markup", "subject"), CASES.items(), ids=range(len(CASES)))
async def test_get_by_role_agrees_with_the_tree(page, markup, subject):
    await page.set_content(markup)
    tree = Node.model_validate((await scripts.call(page.main_frame, "look", {"detail": True}))["tree"])
    nodes = [node for node in tree.walk() if node.role not in ("document", "generic")]
    assert subject in [f"{node.role} {node.name}{'?' * node.unlisted}" for node in nodes]
    for (role, name), count in Counter((node.role, node.name) for node in nodes if not node.unlisted).items():
        assert await page.get_by_role(role, name=name or None, exact=True).count() >= count, (role, name)
    for node in nodes:
        if node.unlisted:
            assert await page.get_by_role(node.role, name=node.name or None, exact=True).count() == 0, node
