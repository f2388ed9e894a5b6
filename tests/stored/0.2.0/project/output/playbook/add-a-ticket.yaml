version: 1
name: add-a-ticket
description: Add a ticket
base_url: http://127.0.0.1:38443
vars:
  title: Printer
steps:
  - action: navigate
    url: /
    then: {url: /}
  - action: click
    selector: 'role=link[name="Tickets"]'
    then: {url: /tickets}
    was: {role: link, name: Tickets, url: /tickets}
  - action: click
    selector: 'role=link[name="New ticket"]'
    then: {url: /tickets/new}
    was: {role: link, name: New ticket, url: /tickets/new, section: Tickets, others: [First ticket, Second ticket]}
  - action: fill
    selector: 'role=textbox[name="Title"]'
    value: "{title}"
    was: {role: textbox, name: Title, field: title, section: New ticket}
  - action: click
    selector: 'role=button[name="Save"]'
    then: {url: /tickets, heading: Tickets, sent: [POST /tickets/new 302]}
    was: {role: button, name: Save, submits: form-1, section: New ticket}
