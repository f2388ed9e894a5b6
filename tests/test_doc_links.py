import re
from itertools import pairwise

import pytest

from tests.support.docs import PAGES, inline, tokens_of


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_link_leads_to_a_file_and_a_heading(page):
    targets = [link.attrs["href"] for link in inline(page, "link_open")]
    targets += [picture.attrs["src"] for picture in inline(page, "image")]

    def is_there(target):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        return file.exists() and (not anchor or anchor in anchors_of(file))

    assert [target for target in targets if "://" not in target and not is_there(target)] == []


def anchors_of(page):
    titles = [text.content for opening, text in pairwise(tokens_of(page)) if opening.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
