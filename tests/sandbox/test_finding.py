import pytest

from brow_use.sandbox.finding import ids_below


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("/tasks/7/edit", {"7"}),
        ("/tasks/delete/7/", {"7"}),
        ("/tasks/edit/?id=7&back=3", {"7"}),
        ("/tasks/?assignee=7", set()),
        ("/tasks/user/7/edit", set()),
        ("/users/7/edit", set()),
    ],
)
def test_only_a_link_that_adds_one_word_to_the_lists_url_has_the_records_id(path, ids):
    assert ids_below("http://app.test/tasks/?page=2", f"http://app.test{path}") == ids
