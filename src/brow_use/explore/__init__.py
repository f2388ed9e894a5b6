"""Layer 1: the crawler, its queue and its workers.

The order (`order.py`):

1. The start screen's navigation, with its menus and trees.
2. The start screen's other links, and each list's create form.
3. All else, breadth first, with links and tabs ahead of buttons, and what shares words with the description ahead.
4. Another area of the origin than the navigation's, such as a CMS's public site.
5. Long shots: more rows, pages and sort orders of known screens, and controls whose like has shown nothing.

Past about three actions for each screen, only the navigation, tabs and links to new URL patterns go on (`give_up.py`).
Workers run ahead, but their results are taken in this order, so any number of tabs finds the same map. A resumed run
replays its recorded steps into a new frontier; no other state is stored.
"""
