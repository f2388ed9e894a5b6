"""The manual of an app, in Markdown and HTML.

`features.py` puts every screen in exactly one chapter. Chapters follow the app's menu: a resource's screens go with its
list, a tab or a dialog with its page, and any other screen with the one that leads to it. `tasks.py` words a task only
if the run saw its controls. `merge.py` and `moves.py` carry a writer's edits over, matching sections by their heading,
or else by their screenshot or their lines.
"""
