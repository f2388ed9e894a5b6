import pytest

from brow_use.text.dates import is_date, without_date_parts, without_dates

DATES = [
    *("Mar 3", "March 3rd, 2026", "Sept. 3, 2026", "Tue, 3 Mar 2026 09:15 UTC", "Dec 29, 2026 at 1:05 p.m."),
    *("3 days ago", "an hour ago", "5 mins ago", "2h ago", "a few seconds ago", "yesterday", "just now"),
    *("Just now", "1 hour, 2 minutes ago", "vor 1 Stunde, 2 Minuten", "about 1 hour ago", "Yesterday at 9:15"),
    *("3. März 2026", "Di., 3. Okt. 2026 um 09:15 Uhr", "3. Dez 2026", "Montag, 4. Mai", "29.12.2026"),
    *("vor 3 Tagen", "vor einer Stunde", "vor 5 Min.", "gestern", "letzte Woche"),
    *("1er février 2026", "il y a 2 jours", "3 de mayo de 2026", "hace 3 días", "3 мая 2026", "2 dagen geleden"),
    *("2026-12-29", "12/29/26"),
]
LABELS = [
    *("May", "Yesterday", "Gestern", "Last week", "Set 2", "3 out of 5", "Wählen Sie 3", "Gen 2", "2 Marketing"),
    *("vor 3 Kunden", "30 days", "in 30 days", "Version 1.2", "12"),
]


@pytest.mark.parametrize("text", DATES)
def test_a_date_is_found_whole(text):
    assert is_date(text)


@pytest.mark.parametrize("text", LABELS)
def test_words_that_look_like_a_part_of_a_date_are_none(text):
    assert (is_date(text), without_dates(text, "*")) == (False, text)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Edited Mar 3, 2026 by Anna", "Edited * by Anna"),
        ("Geändert am 3. März 2026 von Anna", "Geändert am * von Anna"),
        ("Updated 2 hours ago", "Updated *"),
        ("Aktualisiert vor 2 Stunden", "Aktualisiert *"),
    ],
)
def test_a_date_is_taken_out_of_a_label(text, rest):
    assert (without_dates(text, "*"), is_date(text)) == (rest, False)


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Week of Mon, Mar 3", "Week of #, # #"),
        ("Dezember 2026", "# #"),
        ("Montag, 3. Okt.", "#, #. #."),
        ("Sign out.", "Sign out."),
        ("3 out of 5", "# out of #"),
        ("Marketing", "Marketing"),
    ],
)
def test_a_calendar_reads_the_same_in_every_month(text, rest):
    assert without_date_parts(text) == rest
