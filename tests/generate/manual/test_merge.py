from brow_use.generate.manual.merge import merge as merge_sections
from brow_use.generate.manual.moves import Moves
from brow_use.generate.manual.sections import split, split_like

BASE = "# Orders\n\nIntro.\n\n## List\n\n![List](a.jpg)\n\n| a |\n| b |\n\n## Form\n\nFill in.\n"


def merge(base, edited, fresh):
    return merge_sections(split(base), split_like(split(base), edited), split(fresh))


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


def test_a_writers_subheading_holds_up_no_update_below_it():
    def edit(text):
        return text.replace("| a |", "### Columns\n\n| a |")

    fresh = BASE.replace("| b |", "| B |")
    assert merge(BASE, edit(BASE), fresh).text == edit(fresh)


def test_an_edited_row_keeps_its_table_when_the_columns_change_or_the_table_goes():
    base = "# A\n\n## Form\n\nFill in:\n\n| Field | Enter |\n| - | - |\n| a | Text |\n| b | Text |\n\nThen save.\n"
    edited = base.replace("| a | Text |", "| a | Mine |")
    for table in ("| Field |\n| - |\n| a |\n| b |\n\n", ""):
        merged = merge(base, edited, f"# A\n\n## Form\n\nFill in:\n\n{table}Then select Save.\n")
        assert (merged.text, merged.to_check) == (edited.replace("Then save", "Then select Save"), ["Form"])


def test_a_paragraph_outlives_all_the_lines_around_it():
    base = "# A\n\n## List\n\nOne here.\n\nTwo there.\n\nThree.\n"
    merged = merge(base, base.replace("Two there.", "Two there.\n\nMine."), "# A\n\n## List\n\n| x |\n| - |\n")
    assert merged.text == "# A\n\n## List\n\nMine.\n\n| x |\n| - |\n"


def test_a_note_stays_below_its_heading_and_picture_when_both_are_renamed():
    base = "# A\n\n## Old name\n\n![Old name](old.jpg)\n\nYou can also select Help.\n"
    old, new = split(base), split("# A\n\n### Users\n\n![Users](users.jpg)\n")
    ours = split_like(old, base.replace("(old.jpg)", "(old.jpg)\n\nMine."))
    renamed = dict(zip(old, new.values(), strict=True))
    assert merge_sections(old, ours, renamed).text == "# A\n\n### Users\n\n![Users](users.jpg)\n\nMine.\n"


def test_without_its_run_a_section_is_found_by_its_picture_and_never_in_the_list_of_transitions():
    listed = "# Page transitions\n\n## Import\n\nRows.\n"
    base = {
        "page-transitions.md": listed,
        "import.md": "# Import\n\n## The Import page\n\n![Import](images/import.jpg)\n",
    }
    fresh = {
        "page-transitions.md": listed.replace("Import", "Tools"),
        "tools.md": "# Tools\n\n## Import\n\n![Import](images/import.jpg)\n",
    }
    assert Moves(base, fresh, {}, {}).links["import.md#the-import-page"] == "tools.md#import"
