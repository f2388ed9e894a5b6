version: 1
name: export-the-orders
description: Export the orders
base_url: http://127.0.0.1:8000
vars:
  username: anna
  query: valve
steps:
  - action: sign_in
    url: /orders
    username: "{username}"
  - action: fill
    selector: 'role=searchbox[name="Find"]'
    value: "{query}"
    submit: true
    was: {role: searchbox, name: Find, testId: find, field: q, type: search, css: ["#q"], section: Orders, others: [Status]}
  - action: extract
    format: csv
    columns: [Order, Total]
    max_pages: 20
