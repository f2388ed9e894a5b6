"""Layer 2: from a trace to the aria log, the screenshots and the app map.

Each conclusion is drawn here once, and stored in the map. A resource is found from structure: a list, the screen that
its rows open, and the empty form that a button beside them opens (`resources.py`). A screen is named by its resource
and role, or else by the painted words on which its heading, its title and the menu agree (`names.py`). Namesakes get a
qualifier (`namesakes.py`), and a screen that only repeats another names that one (`copies.py`). A map of release 0.1
gets its resources when it is loaded, and keeps its names until it is extracted anew (`upgrade.py`).
"""
