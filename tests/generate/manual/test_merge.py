from brow_use.generate.manual.merge import merge

BASE = "# Orders\n\nIntro.\n\n## List\n\n![List](a.jpg)\n\n| a |\n| b |\n\n## Form\n\nFill in.\n"


def test_an_edit_and_an_update_in_one_section_both_hold():
    merged = merge(BASE, BASE.replace("| a |", "| a, explained |"), BASE.replace("| b |", "| b |\n| c |"))
    assert merged.text == BASE.replace("| a |\n| b |", "| a, explained |\n| b |\n| c |")
    assert merged.to_check == []


def test_where_both_changed_a_line_the_edit_stays_and_is_reported():
    edited = BASE.replace("Fill in.", "Mine.")
    merged = merge(BASE, edited, BASE.replace("Fill in.", "Theirs."))
    assert (merged.text, merged.to_check) == (edited, ["Form"])


def test_a_reworded_heading_still_gets_its_updates():
    merged = merge(BASE, BASE.replace("## List", "## Find an order"), BASE.replace("| b |", "| B |"))
    assert merged.text == BASE.replace("## List", "## Find an order").replace("| b |", "| B |")


def test_sections_come_and_go_with_the_app_unless_they_were_edited():
    fresh = BASE.replace("## Form\n\nFill in.", "## History\n\nNew.")
    assert merge(BASE, BASE + "\n## Tips\n\nMine.\n", fresh).text == fresh + "\n## Tips\n\nMine.\n"
    kept = merge(BASE, BASE.replace("Fill in.", "Mine."), fresh)
    assert (kept.text, kept.to_check) == (fresh + "\n## Form\n\nMine.\n", ["Form"])


def test_a_section_that_was_deleted_stays_deleted():
    edited = BASE.replace("\n## Form\n\nFill in.\n", "")
    assert merge(BASE, edited, BASE.replace("Intro.", "Hello.")).text == edited.replace("Intro.", "Hello.")
