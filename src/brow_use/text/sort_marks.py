"""What a column's header gains when the list is sorted by it. Generated scripts include this module."""

SORT_MARKS = "▲▼△▽▴▾↑↓⇅↕⬍"
