import pytest

from brow_use.text.values import local_dates, means, month_in, same_lines, spellings


@pytest.mark.parametrize(
    ("asked", "held"),
    [
        ("12.50", "12,5"), ("1250", "$ 1,250.00"), ("1234.5", "1.234,50 €"), ("1234.5", "CHF 1\u2019234.50"),
        ("-40", "\u221240,00"), ("-40", "($40.00)"), ("1.250", "1.25"), ("1.250", "1.250,00"), ("0.125", "0,125"),
        ("1234567", "12,34,567"), ("5551234567", "+1 (555) 123-4567"), ("555-123-4567", "(555) 123 4567"),
        ("5551234567", "555.123.4567"), ("4111111111111111", "4111 1111 1111 1111"), ("123", "INV-123"),
        ("de89370400", "DE89 3704 00"), ("example.com", "https://example.com"), ("1430", "14:30"),
        ("14:30", "02:30 PM"), ("2031-05-02", "02.05.2031"), ("2031-05-02", "5/2/31"), ("2031-05-02", "2 mai 2031"),
        ("2031-05-02", "2031年5月2日"), ("2031-05-02 14:30", "05/02/2031 02:30 PM"), ("2.5.2031", "02.05.2031"),
        ("", "+1 (___) ___-____"), ("", "TT.MM.JJJJ"), ("", "0.00"), ("a\nb", "a b"),
    ],
)  # fmt: skip
def test_a_field_may_reformat_a_value(asked, held):
    assert means(held, asked)


@pytest.mark.parametrize(
    ("asked", "held"),
    [
        ("12.50", "1,250"), ("12.50", "1250"), ("12.5", "13"), ("1250", "12.50"), ("-40", "40"), ("40", "-40"),
        ("40", "400"), ("1.250", "1,250"), ("1.250", "1250"), ("1,250", "1.25"), ("$12.50", "$1,250"),
        ("12.5 kg", "125 kg"), ("12.50", "12-50"), ("55512", "(555) 12_-____"), ("2031-05-02", "20.31.0502"),
        ("2031-05-02", "05.02.2031"), ("2031-05-02", "June 2, 2031"), ("02/05/2031", "05/02/2031"),
        ("2031-05-02 14:30", "2031-05-02 02:30"), ("2031-05-02", "2031-05-01"), ("new", "oldnew"), ("Ann", "Ann Lee"),
        ("a@b.com", "abcom"), ("abcdef", "abc"), ("abc", ""), ("", "old"), ("", "5"), ("1234", "99-1234-5"),
    ],
)  # fmt: skip
def test_a_field_may_not_change_a_value(asked, held):
    assert not means(held, asked)


@pytest.mark.parametrize(
    ("hint", "first"),
    [("TT.MM.JJJJ", "02.05.2031"), ("jj/mm/aaaa", "02/05/2031"), ("Due (MM/DD/YYYY)", "05/02/2031"),
     ("21/01/2030", "02/05/2031"), ("01/02/2030", "2031-05-02"), ("Pick a day", "2031-05-02")],
)  # fmt: skip
def test_a_date_is_spelled_as_the_field_hints_unless_the_hint_is_ambiguous(hint, first):
    assert spellings("2031-05-02", [hint])[0] == first


def test_a_trial_date_can_be_read_in_one_order_only():
    assert local_dates("2031-05-02", "1/1/2030") == [("02/05/2031", "13/05/2031"), ("05/02/2031", "05/13/2031")]


def test_a_number_is_tried_with_both_decimal_marks_and_with_cents():
    assert spellings("12.5", []) == ["12.5", "12,5", "12.50", "12,50"]
    assert spellings("1.250", []) == ["1.250"]


@pytest.mark.parametrize("title", ["März 2026 Mo Di", "2026年 3月", "Mar 2026 Su", "март 2026 г."])
def test_the_title_of_a_calendar_gives_its_month(title):
    assert month_in(title)[:2] == (2026, 3)


def test_indentation_counts_in_code_only():
    assert same_lines("a\n\xa0 b\n", "a\n  b", is_code=True)
    assert not same_lines("a\n    b", "a\n  b", is_code=True)
    assert same_lines("a\n\nb", "a\nb", is_code=False)
