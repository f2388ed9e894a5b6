"""Adds the account, some colleagues, keywords, 60 issues with their messages, a file and a saved search."""

import os

from roundup import date, instance, password

db = instance.open("tracker").open("admin")
name, secret = os.environ["REALAPPS_USER"], password.Password(os.environ["REALAPPS_PASSWORD"], config=db.config)
tester = db.user.create(username=name, password=secret, address=os.environ["REALAPPS_EMAIL"], roles="Admin,User")
db.commit()
db.setCurrentUser(name)
users = [tester, *(db.user.create(username=name, roles="User") for name in ("ama", "bjorn", "carla"))]
keywords = [db.keyword.create(name=name) for name in ("billing", "printing", "search")]
file = db.file.create(name="notes.txt", type="text/plain", content="Steps to reproduce.\n")
for i in range(1, 61):
    db.issue.create(
        title=f"Issue {i:02}",
        messages=[db.msg.create(content=f"Details of issue {i}.", author=tester, date=date.Date("2024-01-01"))],
        files=[file],
        priority=str(i % 5 + 1),
        status=str(i % 8 + 1),
        keyword=[keywords[i % 3]],
        assignedto=users[i % 4] if i % 6 else None,
    )
url = "@columns=id,title,status&@filter=priority&priority=2"
db.user.set(tester, queries=[db.query.create(name="Urgent", klass="issue", url=url, private_for=tester)])
db.commit()
