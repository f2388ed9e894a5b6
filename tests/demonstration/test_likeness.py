from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from brow_use.demonstration.likeness import looks_the_same
from brow_use.demonstration.moves import Sight
from brow_use.model.app import Viewport
from brow_use.model.control import Box, Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node


def sight(label="Save", button="#2563eb", text="12 orders", ground="white", has_focus=False):
    image, picture = Image.new("RGB", (640, 400), ground), BytesIO()
    pen = ImageDraw.Draw(image)
    pen.text((20, 20), text, "black", font_size=14)
    pen.rectangle((100, 100, 180, 130), button, outline="black" if has_focus else None, width=3)
    pen.text((115, 108), label, "white", font_size=14)
    image.save(picture, "JPEG", quality=75)
    control = Control(id="b", role="button", name=label, box=Box(x=100, y=100, width=80, height=30))
    size = Viewport(width=640, height=400)
    page = PageState(url="/", title="", tree=Node(role="document"), controls=[control], viewport=size)
    return Sight(page, picture.getvalue())


@pytest.mark.parametrize("change", [{}, {"has_focus": True}, {"button": "#1e40af"}])
def test_the_focus_and_the_pointers_shade_are_no_change(change):
    assert looks_the_same(sight(), sight(**change))


@pytest.mark.parametrize(
    "change", [{"label": "Send"}, {"button": "#dc2626"}, {"text": "13 orders"}, {"ground": "#eef"}]
)
def test_a_label_a_colour_and_one_digit_are(change):
    assert not looks_the_same(sight(), sight(**change))
