"""Requests for data, each with a query on the app's own database that answers it. They are model-written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataRequest:
    app: str
    arguments: str
    """Those of `brow-use data`."""
    answer: str
    """Its columns are named as in the result. Other columns of the result are not compared."""


_ORDERS = "select o.name Name, quantity Quantity from shop_order o join shop_product p on p.id = product_id where"
_POSTS = "select concat(post_title, if(post_status = 'draft', ' — Draft', '')) Title from wp_posts p where"
_IN_TERM = """post_type = 'post' and ID in (select object_id from wp_term_relationships
    join wp_term_taxonomy using (term_taxonomy_id) join wp_terms using (term_id) where name = '{}')"""
_MAILS = "select value ->> 'Subject' Subject from json_each(:messages, '$.messages') where"

REQUESTS = [
    DataRequest("django", "orders --filter Status=Paid", f"{_ORDERS} status = 'paid'"),
    DataRequest(
        "django",
        "orders --filter status=shipped --filter 'Product=Product 03'",
        f"{_ORDERS} status = 'shipped' and p.name = 'Product 03'",
    ),
    DataRequest(
        "django", "order --search ORD-01 --filter Status=New", f"{_ORDERS} status = 'new' and o.name like 'ORD-01%'"
    ),
    DataRequest("django", "orders --filter Quantity=9", f"{_ORDERS} quantity = 9"),
    DataRequest("django", "orders --search nothing-like-this", f"{_ORDERS} 0"),
    DataRequest(
        "django",
        "customers --filter Active=No --columns Name,Email",
        "select name Name, email Email from shop_customer where not active",
    ),
    DataRequest(
        "django",
        "suppliers --filter Country=Japan --columns 'Name as Supplier'",
        "select name Supplier from shop_supplier where country = 'Japan'",
    ),
    DataRequest(
        "django",
        "users --details --filter 'Staff status=Yes'",
        "select username Username, email 'Email address' from auth_user",
    ),
    DataRequest("datasette", "books", "select id, title, genre, year from books"),
    DataRequest("datasette", "books --filter genre=poetry", "select title from books where genre = 'poetry'"),
    DataRequest("datasette", "books --limit 7", "select title from books order by id limit 7"),
    DataRequest("datasette", "authors --filter country=Peru", "select name from authors where country = 'Peru'"),
    DataRequest("datasette", "recent-books --filter year=2014", "select title, genre from books where year = 2014"),
    DataRequest("wagtail", "redirects", 'select old_path "From" from wagtailredirects_redirect'),
    DataRequest("wagtail", "documents --search 'Report 3'", "select 'Report 3' Title"),
    DataRequest("wagtail", "groups", "select name Name from auth_group"),
    DataRequest("wagtail", "users --search tester", "select username Username from auth_user"),
    DataRequest("wordpress", "posts --filter Category=News", f"{_POSTS} {_IN_TERM.format('News')}"),
    DataRequest("wordpress", "posts --filter Tags=topic-2", f"{_POSTS} {_IN_TERM.format('topic-2')}"),
    DataRequest(
        "wordpress",
        "posts --filter 'Date=February 2024'",
        f"{_POSTS} post_type = 'post' and post_date like '2024-02%'",
    ),
    DataRequest("wordpress", "posts --search '\"Article 7\"'", f"{_POSTS} post_title like 'Article 7%'"),
    DataRequest("wordpress", "users --filter Role=Editor", "select 'an_editor' Username, 'editor@example.test' Email"),
    DataRequest("wordpress", "pages", f"{_POSTS} post_type = 'page'"),
    DataRequest("mailpit", "messages --search billing", f"{_MAILS} value ->> 'Subject' like 'Billing%'"),
    DataRequest(
        "mailpit",
        "messages --filter To=user3@example.test",
        f"{_MAILS} value ->> '$.To[0].Address' = 'user3@example.test'",
    ),
    DataRequest("nicegui", "tickets --filter Status=closed", "select id Id from tickets where status = 'closed'"),
    DataRequest("nicegui", "tickets --search VPN", "select subject Subject from tickets where subject like 'VPN%'"),
    DataRequest("nicegui", "assets --filter Kind=phone", "select tag Tag, cost Cost from assets where kind = 'phone'"),
    DataRequest("nicegui", "customers --filter City=Lyon", "select name Name from customers where city = 'Lyon'"),
    DataRequest("roundup", "users", "select _username Username from _user"),
]
