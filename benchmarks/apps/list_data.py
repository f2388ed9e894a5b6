"""What each known list must hold, as a query on the app's own database, and how to add a record to it.

A query's columns are the list's, without those of URLs. NULL stands for a value that the database cannot give, such as
"2 years ago". Where a page labels no column, the name is one that a person would accept.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ListData:
    query: str
    copies: dict[str, str] = field(default_factory=dict)
    """A record is added by copying the last row of each of these tables, with the given assignments."""


_MONTHS = "Jan.  Feb.  March April May   June  July  Aug.  Sept. Oct.  Nov.  Dec.  "
_POSTS = """select concat(post_title, if(post_status = 'draft', ' — Draft', '')) Title, user_login Author, {}
    if(comment_count, comment_count, NULL) Comments, concat(if(post_status = 'draft', 'Last Modified', 'Published'),
    date_format(post_date, '\\n%Y/%m/%d at 9:00 am')) Date
    from wp_posts p join wp_users u on u.ID = post_author where post_type = '{}' and post_status != 'auto-draft'"""
_TERM = """coalesce((select name from wp_term_relationships join wp_term_taxonomy using (term_taxonomy_id)
    join wp_terms using (term_id) where object_id = p.ID and taxonomy = '{}'), '—')"""
_CAPITAL = "upper(substr({0}, 1, 1)) || substr({0}, 2)"

LIST_DATA = {
    ("django", "/admin/shop/order/"): ListData(
        f"""select o.name Name, c.name Customer, p.name Product, {_CAPITAL.format("status")} Status, quantity Quantity,
        trim(substr('{_MONTHS}', strftime('%m', placed) * 6 - 5, 6)) || ' ' || (0 + strftime('%d', placed))
        || strftime(', %Y', placed) Placed
        from shop_order o join shop_customer c on c.id = customer_id join shop_product p on p.id = product_id""",
        {"shop_order": "id = 999, name = 'ORD-0999'"},
    ),
    ("datasette", "/library/books"): ListData(
        """select b.id, title, name || ' ' || author_id author_id, genre, year, price
        from books b join authors a on a.id = author_id""",
        {"books": "id = 999, title = 'Book 999'"},
    ),
    ("mlflow", "/#/experiments/1"): ListData(
        """select name "Run Name", NULL Created, '-' Dataset,
        printf('%.1fmin', (end_time - start_time) / 6e4) Duration, '-' Source, NULL Models
        from runs where experiment_id = 1""",
        {
            "runs": "run_uuid = 'added', name = 'churn-99', experiment_id = 1",
            "tags": "run_uuid = 'added', key = 'mlflow.runName', value = 'churn-99'",
        },
    ),
    ("mlflow", "/#/models"): ListData(
        """select name Name, (select 'Version ' || max(version) from model_versions v where v.name = m.name)
        "Latest version", '' "Aliased versions", '' "Created by", NULL "Last modified", '—' Tags
        from registered_models m""",
        {"registered_models": "name = 'added-model'"},
    ),
    ("gitea", "/acme/widgets/issues"): ListData(
        """select i.name "Issue title", coalesce((select l.name from issue_label join label l on l.id = label_id
        where issue_id = i.id), '') Label, '#' || "index" "Index",
        strftime('%Y-%m-%dT%H:%M:%SZ', i.created_unix, 'unixepoch') Date, u.name "By", coalesce(m.name, '') Milestone
        from issue i join user u on u.id = poster_id left join milestone m on m.id = milestone_id
        where not i.is_closed and not is_pull""",
        {"issue": """id = 999, "index" = 99, name = 'Issue 99', is_pull = 0, is_closed = 0"""},
    ),
    ("mailpit", "/"): ListData(
        """select value ->> '$.From.Address' "From", value ->> '$.To[0].Address' "To", value ->> 'Subject' Subject,
        value ->> 'Snippet' Snippet, value ->> '$.Tags[0]' Tags, (value ->> 'Size') || ' B' Size, NULL Date
        from json_each(:messages, '$.messages')"""
    ),
    ("wagtail", "/admin/pages/4/"): ListData(
        """select draft_title Title, replace(latest_revision_created_at, ' ', 'T') || '+00:00' Updated,
        'Home page' Type, iif(live, 'live + draft', 'draft') Status
        from wagtailcore_page where path like '000100010001_%'""",
        {
            "wagtailcore_page": "id = 999, path = '00010001000100ZZ', slug = 'added', draft_title = 'Added', "
            "translation_key = '0' || substr(translation_key, 3) || 'f'",
            "home_homepage": "page_ptr_id = 999",
        },
    ),
    ("wordpress", "/wp-admin/edit.php"): ListData(
        _POSTS.format(f"{_TERM.format('category')} Categories, {_TERM.format('post_tag')} Tags,", "post"),
        {"wp_posts": "ID = 998, post_type = 'post', post_status = 'publish', post_title = 'Added', "
         "post_date = '2024-06-01 09:00:00'"},
    ),
    ("wordpress", "/wp-admin/edit-comments.php"): ListData(
        """select concat(comment_author, '\\n', comment_author_email) Author, comment_content Comment,
        NULL `In response to`, NULL `Submitted on` from wp_comments""",
        {"wp_comments": "comment_ID = 999, comment_content = 'Added'"},
    ),
    ("wordpress", "/wp-admin/edit.php?post_type=page"): ListData(
        _POSTS.format("", "page"),
        {"wp_posts": "ID = 999, post_type = 'page', post_status = 'publish', post_title = 'Added page', "
         "post_date = '2024-06-02 09:00:00'"},
    ),
    ("nicegui", "/tickets"): ListData(
        "select id Id, subject Subject, status Status, priority Priority from tickets", {"tickets": "id = 999"}
    ),
    ("nicegui", "/customers"): ListData(
        "select name Name, city City from customers", {"customers": "id = 999, name = 'Added'"}
    ),
    ("nicegui", "/assets"): ListData("select tag Tag, kind Kind, cost Cost from assets", {"assets": "tag = 'Added'"}),
    ("airflow", "/dags"): ListData(
        """select dag_id "Dag id", coalesce((select name from dag_tag t where t.dag_id = d.dag_id), '') Tags,
        iif(is_paused, 'false', 'true') Switch, timetable_summary Schedule,
        coalesce((select substr(max(run_after), 1, 19) from dag_run r where r.dag_id = d.dag_id), '') "Latest Run",
        substr(next_dagrun_create_after, 1, 19) "Next Run" from dag d""",
        {"dag": "dag_id = 'added_etl'"},
    ),
    ("airflow", "/dag_runs"): ListData(
        f"""select dag_id "Dag ID", run_id "Dag Run ID", substr(run_after, 1, 19) "Run After",
        {_CAPITAL.format("state")} State, {_CAPITAL.format("run_type")} "Run Type", '' "Triggering User",
        substr(start_date, 1, 19) "Start Date", '00:02:00' Duration, NULL "Dag Version(s)", '' Conf from dag_run""",
        {"dag_run": "id = 999, run_id = 'added', logical_date = NULL, run_after = '2024-06-01 00:00:00.000000'"},
    ),
    ("airflow", "/task_instances"): ListData(
        f"""select dag_id "Dag ID", substr(run_after, 1, 19) "Dag Run", task_display_name "Task ID", '' "Map Index",
        {_CAPITAL.format("t.state")} State, substr(t.start_date, 1, 19) "Start Date", try_number "Try Number",
        operator Operator, '' Duration from task_instance t join dag_run using (dag_id, run_id)""",
        {"task_instance": "id = 'f' || substr(id, 2), task_id = 'added', task_display_name = 'added'"},
    ),
    ("airflow", "/variables"): ListData(
        """select key "Key", val Value, '' Description, iif(is_encrypted, 'true', 'false') "Is Encrypted"
        from variable""",
        {"variable": "id = 999, key = 'added'"},
    ),
    ("tryton", "/#erp/model/party.party"): ListData(
        """select code Code, name Name, '' Language, '' "Tax Identifier" from party_party""",
        {"party_party": "id = 999, code = '999', name = 'Added'"},
    ),
    ("tryton", "/#erp/model/product.template"): ListData(
        f"""select '' Code, name Name, (select printf('%.4f', cast(list_price as text)) from product_list_price
        where template = t.id) "List Price", NULL "Cost Price", {_CAPITAL.format("type")} Type, 'Unit' "Default UOM",
        (select printf('( %d )', count(*)) from product_product where template = t.id) Variants
        from product_template t""",
        {"product_template": "id = 999, name = 'Added'"},
    ),
}  # fmt: skip
