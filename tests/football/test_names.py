import pytest

from t2tlib.football.names import spell_out, split_full_name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Harry Kane", ("Harry", "Kane")),
        ("M. van der Laan", ("M.", "van der Laan")),
        ("Ád. Szalai", ("Ád.", "Szalai")),
        ("J. St. Juste", ("J.", "St. Juste")),
        ("De Bruyne", ("", "De Bruyne")),
        ("Son Heung-min", ("", "Son Heung-min")),
    ],
)
def test_where_the_surname_starts(name, expected):
    assert split_full_name(name) == expected


def test_a_first_name_is_taken_only_from_a_full_name_that_agrees():
    assert spell_out("V.", "van Rooij", "Victor Van Rooy") == "Victor"
    assert spell_out("J.", "Appel", "Jonathan Peer") == "J."
    assert spell_out("N.", "Appel", "Rob Appel") == "N."
