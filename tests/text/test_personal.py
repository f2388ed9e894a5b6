import pytest

from brow_use.text.personal import KINDS, personal_data


@pytest.mark.parametrize(
    ("kind", "locale", "text", "found"),
    [
        ("email", "", "Write to anna.meier+x@example.co.uk.", "anna.meier+x@example.co.uk"),
        ("email", "de", "<jörg@bücher.example>", "jörg@bücher.example"),
        ("email", "", "'sean.o'brien@example.com'", "sean.o'brien@example.com"),
        ("phone", "fr", "+41 79.123.45.67", "+41 79.123.45.67"),
        ("phone", "fr", "079.123.45.67", "079.123.45.67"),
        ("phone", "de", "Fax-030-1234567", "030-1234567"),
        ("card", "", "No.4111 1111 1111 1111", "4111 1111 1111 1111"),
        ("card", "", "Visa-4111111111111111", "4111111111111111"),
        ("card", "", "12,5500000000000004", "5500000000000004"),
        ("card", "", "2026-12-31 4111 1111 1111 1111", "4111 1111 1111 1111"),
        ("account", "", "DE89-3704-0044-0532-0130-00", "DE89-3704-0044-0532-0130-00"),
        ("account", "", "IBANDE89370400440532013000", "DE89370400440532013000"),
        ("account", "", "gb29 nwbk 6016 1331 9268 19", "gb29 nwbk 6016 1331 9268 19"),
        ("phone", "en", "Call (415) 555-0132 today", "(415) 555-0132"),
        ("phone", "en", "415-555-0132", "415-555-0132"),
        ("phone", "en", "555-0132", "555-0132"),
        ("phone", "en", "Mobile: +44 7700\xa0900123", "+44 7700 900123"),
        ("phone", "en", "020 7946 0958", "020 7946 0958"),
        ("phone", "de", "Tel. 030/1234567, seit 01.02.2024", "030/1234567"),
        ("phone", "fr", "06.12.34.56.78", "06.12.34.56.78"),
        ("phone", "es", "612 34 56 78", "612 34 56 78"),
        ("phone", "ja", "電話 03-1234-5678", "03-1234-5678"),
        ("phone", "zh-Hans", "13812345678", "13812345678"),
        ("card", "", "Visa 4111 1111 1111 1111, 12/29", "4111 1111 1111 1111"),
        ("card", "", "3782-822463-10005", "3782-822463-10005"),
        ("card", "", "5555555555554444", "5555555555554444"),
        ("account", "", "IBAN DE89 3704 0044 0532 0130 00 bei uns", "DE89 3704 0044 0532 0130 00"),
        ("account", "", "GB29NWBK60161331926819", "GB29NWBK60161331926819"),
        ("account", "", "Account 60-16-13 31926819.", "60-16-13 31926819"),
    ],
)
def test_each_kind_is_found_whole(kind, locale, text, found):
    assert personal_data([text], [kind], locale) == {found}
    assert personal_data([text], [], locale) == set()


@pytest.mark.parametrize("locale", ["en", "de", "fr-CA", "xx"])
@pytest.mark.parametrize(
    "text",
    [
        "2024-03-01 09:30:15",
        "01.02.2024 08:15",
        "03/04/2024 - 05/04/2024",
        "1,234,567.89 USD",
        "12 345 678,90 €",
        "1.234.567",
        "192.168.100.200",
        "ORD-2024-000123",
        "2019-2024",
        "1-100 of 12,345",
        "0.12345678",
        "550e8400-e29b-41d4-a716-446655440000",
        "@anna wrote on v1.2.3",
    ],
)
def test_dates_amounts_and_codes_are_left(text, locale):
    assert personal_data([text], list(KINDS), locale) == set()
