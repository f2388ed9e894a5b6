"""Merging, with classes that are put together at random from the ways in which people write members."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from brow_use.generate.page_objects.handwritten import write_page_object
from brow_use.generate.source.files import parse
from brow_use.workspace.paths import Workspace

FORMS = {
    "ts": [
        "  async NAME(): Promise<void> {\n    await this.page.getByText('TEXT').click();\n  }\n",
        "  // TEXT }\n  readonly NAME = this.page.getByLabel('TEXT');\n",
        "  /** TEXT */\n  get NAME() { return this.page.locator(`TEXT\n}`); } // beside\n",
        "  NAME = async () => { await this.page.fill('a', 'TEXT') };\n",
    ],
    "python": [
        "    def NAME(self) -> None:\n        self.page.get_by_text('TEXT').click()\n",
        "    # TEXT\n    @property\n    def NAME(self):\n        return self.page.get_by_label('TEXT')  # beside\n",
        '    def NAME(self):\n        """TEXT\n\n        class Other:\n        """\n',
        "    def NAME(self): return 'TEXT'\n",
    ],
}
FRAMES = {
    "ts": ("cart-page.ts", "export class CartPage extends PageObject {\n", "}\n"),
    "python": ("cart_page.py", "class CartPage:\n", ""),
}

texts = st.lists(st.sampled_from(["{", "}", "é", "😀", "#", "//", " ", "class ", ";", "x"]), max_size=4).map("".join)
members = st.dictionaries(
    st.sampled_from(["add", "pay", "total", "coupon", "empty"]), st.tuples(st.integers(0, 3), texts), min_size=1
)


def written(lang, chosen):
    return {
        name: FORMS[lang][form].replace("NAME", name).replace("TEXT", text) for name, (form, text) in chosen.items()
    }


def as_class(lang, bodies):
    return FRAMES[lang][1] + "\n".join(bodies.values()) + FRAMES[lang][2]


@pytest.mark.parametrize("lang", ["ts", "python"])
@settings(max_examples=40, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(own=members, sent=members, newline=st.sampled_from(["\n", "\r\n"]))
def test_a_persons_members_stay_new_ones_come_once_and_a_second_merge_changes_nothing(lang, own, sent, newline):
    own, sent = written(lang, own), written(lang, sent)
    with TemporaryDirectory() as root:
        workspace = Workspace(Path(root))
        file = workspace.output("page" if lang == "ts" else "page_py", FRAMES[lang][0])
        file.parent.mkdir(parents=True)
        file.write_text(as_class(lang, own), "utf-8", newline=newline)

        write_page_object(workspace, "shop", "CartPage", as_class(lang, sent), lang)
        once, text = file.read_bytes(), file.read_text("utf-8")
        write_page_object(workspace, "shop", "CartPage", as_class(lang, sent), lang)

        assert file.read_bytes() == once == text.replace("\n", newline).encode()
    [merged] = parse(text, lang).classes
    assert sorted(member.name for member in merged.members) == sorted(own | sent)
    assert [body for body in (sent | own).values() if body not in text] == []
