"""The tasks that a person shows, each with what must hold afterwards.

A script has one action a line: a method of `Person`, then its arguments between ` | `.
"""

from dataclasses import dataclass

from benchmarks.apps.catalog.app import RealApp
from benchmarks.record.person import Person

NAME_FIELDS = {
    "django": "#id_username",
    "wagtail": "#id_username",
    "gitea": "#user_name",
    "wordpress": "#user_login",
    "roundup": "[name=__login_name]",
}


@dataclass(frozen=True)
class Task:
    title: str
    script: str
    row: str = ""
    """A query that finds nothing in fresh data, and a row once the task is done."""
    text: str = ""
    """For a task that only reads, what its last page says and its first does not."""
    through_extension: bool = False

    def perform(self, person: Person, app: RealApp) -> None:
        if app.login:
            person.sign_in(NAME_FIELDS[app.name])
        for line in self.script.strip().splitlines():
            verb, _, rest = line.strip().partition(" ")
            getattr(person, verb)(*(rest.split(" | ") if rest else ()))
        person.pause(1.5)


_MAILS = "select 1 from json_each(:messages, '$.messages') where"

TASKS = {
    "django": [
        Task(
            "Add a supplier",
            """click #content a:text-is("Suppliers")
            click .object-tools a.addlink
            type #id_name | Nordic Tols
            type #id_country | Norway
            type #id_name | Nordic Tools
            click [name=_save]""",
            "select 1 from shop_supplier where name = 'Nordic Tools' and country = 'Norway'",
        ),
        Task(
            "Add an order",
            """click #content .model-order a.addlink
            type #id_name | ORD-9001
            choose #id_customer | Customer 07
            choose #id_product | Product 03
            choose #id_status | Paid
            type #id_quantity | 4
            click #calendarlink0
            click .calendarnav-next
            click .calendar a:text-is("15")
            click [name=_save]""",
            "select 1 from shop_order where name = 'ORD-9001' and customer_id = 7 and product_id = 3 "
            "and status = 'paid' and quantity = 4 and placed like '%-15'",
        ),
        Task(
            "Deactivate a customer",
            """click #content a:text-is("Products")
            see #result_list
            key alt+Left
            click #content a:text-is("Customers")
            type #searchbar | Customer 33
            key Return
            click #result_list a:text-is("Customer 33")
            click #id_active
            click [name=_save]""",
            "select 1 from shop_customer where name = 'Customer 33' and not active",
            through_extension=True,
        ),
        Task(
            "Add a product of a new supplier",
            """click #content .model-product a.addlink
            type #id_name | Anvil
            click #add_id_supplier
            see #id_country
            type #id_name | Forge Ltd
            type #id_country | Wales
            click [name=_save]
            type #id_price | 12.5
            click [name=_save]""",
            "select 1 from shop_product p join shop_supplier s on s.id = supplier_id "
            "where p.name = 'Anvil' and s.name = 'Forge Ltd'",
        ),
        Task(
            "Delete two orders",
            """click #content a:text-is("Orders")
            click tr:has-text("ORD-0003") .action-select
            click tr:has-text("ORD-0004") .action-select
            click tr:has-text("ORD-0004") .action-select
            click tr:has-text("ORD-0005") .action-select
            choose [name=action] | Delete
            click button[name=index]
            click #content [type=submit]""",
            "select 1 where (select group_concat(id) from shop_order where id between 3 and 5) = '4'",
        ),
        Task(
            "Give a group a permission",
            """click #content a:text-is("Groups")
            click #result_list a:text-is("Sales")
            type #id_permissions_input | view order
            click #id_permissions_from option
            click .selector-add
            click [name=_save]""",
            "select 1 from auth_group_permissions join auth_permission p on p.id = permission_id "
            "where codename = 'view_order'",
        ),
        Task(
            "Find the shipped orders",
            """click #content a:text-is("Orders")
            click #changelist-filter a:text-is("Shipped")
            see text=ORD-0118""",
            text="ORD-0118",
        ),
    ],
    "gitea": [
        Task(
            "Create a repository",
            """click #navbar .dropdown:has(.octicon-plus)
            click #navbar a[href="/repo/create"]
            type #repo_name | gadgets
            click input[name=private]
            type #description | Small things
            click .dropdown:has([name=license])
            write MIT
            click .dropdown:has([name=license]) .item[data-value="MIT"]
            click button:has-text("Create Repository")
            see .repo-header""",
            "select 1 from repository where name = 'gadgets' and is_private and not is_empty",
        ),
        Task(
            "Open an issue with a label",
            """click a.repo-list-link:has-text("widgets")
            click a.item[href$="/widgets/issues"]
            click a:has-text("New Issue")
            type #issue_title | The lid squeaks
            type textarea[name=content] | It squeaks when it is cold.
            click .issue-sidebar-combo:has([name=label_ids]) .dropdown
            click .issue-sidebar-combo:has([name=label_ids]) .menu .item:has-text("bug")
            click #issue_title
            click button:has-text("Create Issue")
            see .issue-title""",
            "select 1 from issue join issue_label on issue_id = issue.id "
            "where name = 'The lid squeaks' and content like '%cold.'",
        ),
        Task(
            "Close an issue with a comment",
            """click #navbar a[href="/issues"]
            click a:text-is("Issue 44")
            type #comment-form textarea[name=content] | Fixed in the last batch.
            click #status-button
            see .issue-state-label.red""",
            "select 1 from issue join comment on issue_id = issue.id "
            "where name = 'Issue 44' and is_closed and comment.content like 'Fixed%'",
            through_extension=True,
        ),
        Task(
            "Add a milestone with a due date",
            """click a.repo-list-link:has-text("widgets")
            click a.item[href$="/widgets/issues"]
            click a[href$="/widgets/milestones"]
            click a:has-text("New Milestone")
            type [name=title] | v2.0
            key Tab
            write 03152031
            click button:has-text("Create Milestone")
            see .milestone-list""",
            "select 1 from milestone where name = 'v2.0' and date(deadline_unix, 'unixepoch') = '2031-03-15'",
        ),
        Task(
            "Change your full name",
            """click #navbar .dropdown:has(.octicon-plus)
            key Escape
            click #navbar .dropdown:has(img.avatar)
            click #navbar a[href="/user/settings"]
            type #full_name | Tess Terry
            click button:has-text("Update Profile")
            see .flash-success""",
            "select 1 from user where full_name = 'Tess Terry'",
        ),
        Task(
            "Add a label in a dialog",
            """click a.repo-list-link:has-text("widgets")
            click a.item[href$="/widgets/issues"]
            click a[href$="/widgets/labels"]
            click button:has-text("New Label")
            type .modal [name=title] | urgent
            type .modal [name=color] | #ff8800
            click .modal [name=description]
            click .modal button.primary
            see .issue-label-list >> text=urgent""",
            "select 1 from label where name = 'urgent' and color = '#ff8800'",
        ),
    ],
    "wagtail": [
        Task(
            "Add a redirect",
            """click button:has-text("Settings")
            click a:has-text("Redirects")
            click a:has-text("Add redirect")
            type #id_old_path | /spring
            click button:has-text("Choose a page")
            click .modal a.choose-page:has-text("Home")
            click .w-form-width [type=submit], footer [type=submit]
            see .messages .success""",
            "select 1 from wagtailredirects_redirect where old_path = '/spring' and redirect_page_id is not null",
        ),
        Task(
            "Upload a document",
            """click nav a:has-text("Documents")
            click a:has-text("Add a document")
            upload text=Or choose from your computer | minutes.txt
            see .upload-success""",
            "select 1 from wagtaildocs_document where title like 'minutes%'",
        ),
        Task(
            "Publish a new page",
            """click button:has-text("Pages")
            click .c-page-explorer a:has-text("Home")
            click a[href$="/add_subpage/"]
            type #id_title | Careers
            click footer [data-w-dropdown-target=toggle]
            click [name=action-publish]
            see .messages .success""",
            "select 1 from wagtailcore_page where title = 'Careers' and live",
            through_extension=True,
        ),
        Task(
            "Tag an image",
            """click nav a:has-text("Images")
            click a:has-text("Photo 3")
            click .tagit-new input
            write harbour
            key Return
            click [type=submit]:is([value=Save], :has-text("Save"))
            see .messages .success""",
            "select 1 from taggit_tag where name = 'harbour'",
        ),
        Task(
            "Add a collection",
            """click button:has-text("Settings")
            click a:has-text("Collections")
            click a:has-text("Add a collection")
            choose #id_parent | Root
            type #id_name | Press photos
            key Return
            see .messages .success""",
            "select 1 from wagtailcore_collection where name = 'Press photos'",
        ),
    ],
    "wordpress": [
        Task(
            "Add a category",
            """hover #menu-posts > a
            click #menu-posts a:text-is("Categories")
            type #tag-name | Recipes
            choose #parent | News
            click #submit
            see #the-list >> text=Recipes""",
            "select 1 from wp_terms join wp_term_taxonomy using (term_id) where name = 'Recipes' and parent > 0",
        ),
        Task(
            "Rename a post with Quick Edit",
            """click #menu-posts > a
            hover a.row-title:text-is("Article 73")
            click tr:has(a:text-is("Article 73")) button.editinline
            type #the-list [name=post_title] | Autumn sale
            click #the-list button.save
            see a.row-title:text-is("Autumn sale")""",
            "select 1 from wp_posts where post_title = 'Autumn sale' and post_type = 'post'",
        ),
        Task(
            "Change the tagline",
            """hover #menu-settings > a
            click #menu-settings a:text-is("General")
            type #blogdescription | News from Acme
            click #submit
            see .notice-success""",
            "select 1 from wp_options where option_value = 'News from Acme'",
            through_extension=True,
        ),
        Task(
            "Delete a tag",
            """hover #menu-posts > a
            click #menu-posts a:text-is("Tags")
            hover a.row-title:text-is("topic-2")
            click tr:has(a:text-is("topic-2")) a.delete-tag
            confirm""",
            "select 1 from dual where not exists (select 1 from wp_terms where name = 'topic-2')",
        ),
        Task(
            "Write a draft in the block editor",
            """hover #wp-admin-bar-new-content > a
            click #wp-admin-bar-new-post > a
            click .components-modal__header button
            click .editor-post-title
            write Winter hours
            key Return
            write We close at four.
            click button.editor-post-save-draft
            see .editor-post-saved-state.is-saved""",
            "select 1 from wp_posts where post_title = 'Winter hours' and post_content like '%We close at four.%'",
        ),
    ],
    "roundup": [
        Task(
            "Report an issue with a file",
            """click a[href="issue?@template=item"]
            type [name=title] | Printer jams
            choose [name=priority] | urgent
            type [name="@note"] | It jams on page two.
            upload [name="@file"] | minutes.txt
            click [name=submit_button]
            see .ok-message""",
            "select 1 from _issue join issue_files on nodeid = id where _title = 'Printer jams' and _priority = 2",
        ),
        Task(
            "Assign an issue",
            """type form:has([value="Show issue:"]) [name="@number"] | 12
            key Return
            choose [name=assignedto] | bjorn
            choose [name=status] | testing
            click [name=submit_button]
            see .ok-message""",
            "select 1 from _issue i join _user u on u.id = _assignedto where i.id = 12 and _username = 'bjorn'",
            through_extension=True,
        ),
        Task(
            "Add a keyword",
            """click a[href="keyword?@template=item"]
            type [name=name] | shiping
            key BackSpace | BackSpace | BackSpace
            write ping
            click [name=submit_button]
            see .ok-message""",
            "select 1 from _keyword where _name = 'shipping'",
        ),
    ],
    "mailpit": [
        Task(
            "Tag a message",
            """type [placeholder="Search mailbox"] | message 007
            key Return
            click a.message:has-text("Billing message 007")
            click .form-control.dropdown input
            write sup
            click .form-control.dropdown .dropdown-menu a:has-text("support")""",
            f"{_MAILS} value ->> 'Subject' = 'Billing message 007' and value ->> 'Tags' like '%support%'",
        ),
        Task(
            "Delete a message",
            """click a.message:has-text("Support message 119")
            click button[title="Delete message"]""",
            f"select 1 where not exists ({_MAILS} value ->> 'Subject' = 'Support message 119')",
            through_extension=True,
        ),
    ],
    "datasette": [
        Task(
            "Filter the authors by country",
            """click a:text-is("authors")
            choose [name=_filter_column] | country
            type [name=_filter_value] | Peru
            click [type=submit][value=Apply]
            see h3:has-text("10 rows")""",
            text="10 rows",
        ),
        Task(
            "Run a query",
            """click h2 a:text-is("library")
            type .CodeMirror | select 6 * 7 * 101 as answer
            click [type=submit][value="Run SQL"]
            see td:text-is("4242")""",
            text="4242",
        ),
    ],
}

# With the tasks above, these make the ten that are recorded on an old Django and refreshed on a new one.
MORE_DJANGO = [
    Task(
        "Change a price",
        """click #content a:text-is("Products")
        click #result_list a:text-is("Product 04")
        type #id_price | 31.5
        click [name=_continue]""",
        "select 1 from shop_product where id = 4 and price = 31.5",
    ),
    Task(
        "Delete a customer",
        """click #content a:text-is("Customers")
        click #result_list a:text-is("Customer 02")
        click a.deletelink
        click #content [type=submit]""",
        "select 1 where not exists (select 1 from shop_customer where id = 2)",
    ),
    Task(
        "See the history of an order",
        """click #content a:text-is("Orders")
        click #result_list a:text-is("ORD-0009")
        click a.historylink""",
        text="Change history",
    ),
]
