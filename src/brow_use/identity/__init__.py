"""Decides which pages are the same screen. It does no I/O.

The evidence, roughly from the strongest:

- Pages with one aria hash are one screen.
- Two entries of the navigation that lead to different headings are two screens, whatever their URLs (`arrival.py`).
- Ids, and words that lists of records link to, vary within a screen (`patterns.py`). So do parameters, except those
  that are known or learnt to choose a view (`parameters.py`).
- Pages of one pattern are one screen unless their fields, buttons and columns have little in common (`shape.py`).
- An unfolded section or a ticked row is no new screen (`unfolding.py`); an open dialog or a selected tab is.
- The screenshots' perceptual hashes decide only what the shapes leave open.
"""
