from dataclasses import dataclass

import pytest

from brow_use.generate.page_objects.handwritten import write_page_object
from brow_use.model.errors import BrowUseError
from brow_use.workspace.paths import Workspace
from tests.support.generated import button, compile_typescript, contents, edit, field, generate, run_python, shop

SAVE = button("Save", form="form-1", submits="post")
OWN_METHOD = {
    "ts": "\n  // Ours: }\n  async saveTwice(): Promise<void> {\n    await this.saveButton.dblclick();\n  }\n",
    "python": "\n    # Ours.\n    def save_twice(self) -> None:\n        self.save_button.dblclick()\n",
}


@dataclass
class Project:
    root: object
    lang: str

    def pick(self, ts, python):
        return ts if self.lang == "ts" else python

    @property
    def pages(self):
        return self.root / "output" / self.pick("page", "page_py")

    @property
    def form(self):
        return self.pages / self.pick("edit-order-page.ts", "edit_order_page.py")

    def generate(self, **options):
        return generate(self.root, lang=self.lang, **options)

    def add_own_method(self):
        text = self.form.read_text("utf-8")
        self.form.write_text(text.removesuffix("}\n") + OWN_METHOD[self.lang] + self.pick("}\n", ""), "utf-8")

    def check(self):
        if self.lang == "ts":
            compile_typescript(self.root)
        else:
            run_python(self.root, "-m", "ruff", "check", "--isolated", "--no-cache", "--select", "F", self.pages)


@pytest.fixture(params=["ts", "python"])
def project(request, folder):
    shop(folder)
    made = Project(folder, request.param)
    made.generate()
    return made


def test_a_second_run_changes_no_byte_though_the_data_differs(project):
    before = contents(project.pages)
    shop(project.root, "explore-2", orders=("Gasket", "Hose", "Seal"))
    project.generate(prune=True)
    assert contents(project.pages) == before


def test_new_elements_are_added_and_every_edit_stays(project):
    project.add_own_method()
    edit(project.form, project.pick("'Name', exact: true", '"Name", exact=True'), project.pick("/Name/", '"Nam"'))
    edit(project.form, *project.pick(("saveButton", "submit"), ("save_button", "submit")))
    before = project.form.read_text("utf-8").splitlines()
    shop(project.root, "explore-2", edit=[field("Name"), SAVE, button("Duplicate")])
    done = project.generate(prune=True)
    after = iter(project.form.read_text("utf-8").splitlines())
    assert all(line in after for line in before)
    assert done.added == [
        f"EditOrderPage.{project.pick('duplicateButton', 'duplicate_button')}",
        "EditOrderPage.duplicate",
    ]
    assert done.kept == [f"EditOrderPage.{project.pick('nameInput', 'name_input')}"]
    project.check()


@pytest.mark.parametrize("keeps_tag", [True, False])
def test_a_renamed_class_and_file_are_found_and_the_other_files_follow(project, keeps_tag):
    edit(project.form, "EditOrderPage", "OrderForm")
    if not keeps_tag:
        edit(project.form, "@screen", "")
    moved = project.form.rename(project.form.with_stem("form"))
    shop(project.root, "explore-2", edit=[field("Name"), SAVE, button("Duplicate")])
    assert project.generate().created == []
    assert "Duplicate" in moved.read_text("utf-8")
    assert not any(
        b"EditOrderPage" in text or project.form.stem.encode() in text for text in contents(project.pages).values()
    )
    project.check()


def test_a_formatter_makes_no_edit_and_its_line_ends_stay(project):
    text = project.form.read_text("utf-8")
    text = project.pick(text.replace("'", '"').replace("  ", "\t"), text.replace(", exact", ",\n            exact"))
    project.form.write_bytes(text.replace("\n", "\r\n").encode())
    shop(project.root, "explore-2", edit=[field("Name"), field("Notes"), SAVE])
    done = project.generate()
    assert (done.kept, done.updated) == ([], ["EditOrderPage.fill"])
    assert b"\n" not in project.form.read_bytes().replace(b"\r\n", b"")


def test_a_file_that_does_not_parse_is_left_alone_and_reported(project, cli):
    broken = project.form.read_text("utf-8") + "def ((( {"
    project.form.write_text(broken, "utf-8")
    shop(project.root, "explore-2", edit=[button("Duplicate")])
    said = cli("page-objects", "latest", "--lang", project.lang, "--prune", status=1).stdout
    assert f"{project.form.name}, because it does not parse at line" in said
    assert project.form.read_text("utf-8") == broken


def test_prune_drops_only_what_is_gone_unedited_and_unused(project):
    shop(project.root, "explore-2", edit=[SAVE, button("Archive"), button("Copy")])
    project.generate(prune=True)
    project.add_own_method()
    edit(project.form, project.pick("'Copy'", '"Copy"'), '"Copy it"')
    shop(project.root, "explore-3", edit=[], help_page=False)
    assert "HelpPage" in project.generate().stale
    assert "Archive" in project.form.read_text("utf-8")
    done = project.generate(prune=True)
    left = project.form.read_text("utf-8")
    assert ("Archive" in left, "Copy it" in left, "Save" in left) == (False, True, True)
    assert done.removed == [project.pick("help-page.ts", "help_page.py")]
    project.check()


def test_without_its_ledger_a_folder_gets_no_duplicates(project):
    project.add_own_method()
    before = project.form.read_bytes()
    (project.pages / ".brow-use.json").unlink()
    assert project.generate().changed == []
    assert project.form.read_bytes() == before


def test_an_edited_smoke_test_gets_the_new_screens(folder):
    shop(folder, help_page=False)
    generate(folder)
    smoke = folder / "output/page/smoke.spec.ts"
    edit(smoke, "HomePage opens", "the start page shows")
    shop(folder, "explore-2")
    generate(folder)
    assert all(smoke.read_text("utf-8").count(title) == 1 for title in ("the start page shows", "HelpPage opens"))
    compile_typescript(folder)


WRITTEN = {
    "ts": """import type { Locator, Page } from '@playwright/test';

interface Change { name: string }

export class EditOrderPage {
  readonly page: Page;
  readonly toast: Locator;
  readonly nameInput: Locator;

  constructor(page: Page) {
    this.page = page;
    this.toast = page.getByText('Saved on this page.');
    this.nameInput = page.getByLabel('Name');
  }

  async save(): Promise<void> {
    await this.page.keyboard.press('Enter');
  }

  async rename(change: Change): Promise<void> {
    await this.nameInput.fill(change.name);
  }
}
""",
    "python": """from playwright.sync_api import Page

Change = dict[str, str]


class EditOrderPage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.toast = page.get_by_text("Saved on this page.")
        self.name_input = page.get_by_label("Name")

    def save(self) -> None:
        self.page.keyboard.press("Enter")

    def rename(self, change: Change) -> None:
        self.name_input.fill(change["name"])
""",
}


def test_a_written_class_is_merged_in_the_same_way(project):
    edit(project.form, project.pick("'Name'", '"Name"'), '"Title"')
    done = write_page_object(Workspace(project.root), "made", "EditOrderPage", WRITTEN[project.lang], project.lang)
    assert (done.added, done.replaced, done.kept) == (
        ["toast", "rename"],
        ["save"],
        [project.pick("nameInput", "name_input")],
    )
    merged = project.form.read_bytes()
    assert all(text in merged for text in (b"Title", b"Saved on this page.", b"keyboard", b"goto"))
    project.generate(prune=True)
    assert project.form.read_bytes() == merged
    project.check()


def test_a_class_that_someone_wrote_first_is_added_to(folder):
    shop(folder)
    write_page_object(Workspace(folder), "made", "edit-order", WRITTEN["ts"], "ts")
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    assert "get saveButton(): Locator" in form
    assert form.count("async save(") == 1
    compile_typescript(folder)


@pytest.mark.parametrize(("name", "content"), [("../x", "class X {}"), ("X", "class X {"), ("X", "const x = 1;")])
def test_a_bad_name_or_content_writes_nothing(folder, name, content):
    with pytest.raises(BrowUseError):
        write_page_object(Workspace(folder), "made", name, content, "ts")
    assert not list(folder.parent.rglob("*.ts"))


def test_a_python_class_gets_a_written_constant_though_no_app_is_known(folder):
    for content in ("class CartPage:\n    pass", "class CartPage:\n    PATIENCE = 5"):
        done = write_page_object(Workspace(folder), None, "CartPage", content, "python")
    namespace = {}
    exec(done.path.read_text("utf-8"), namespace)
    assert (done.added, namespace["CartPage"].PATIENCE) == (["PATIENCE"], 5)
