import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib import InputError
from t2tlib.io.dates import read_dates, readings


def read(*column):
    return [str(date) for date in read_dates(column, lambda row: f"row {row}")]


@pytest.mark.parametrize(
    "written",
    [
        *("2019-04-09", "2019/4/9", "2019-04-09 *", "2019-04-09T19:30:00Z", "2019-04-09 7:30 PM", "20190409"),
        *(
            "Tue, Apr 9, 2019",
            "APR 09, 2019",
            "9th of April 2019",
            "9-Apr-19",
            "dinsdag 9 april 2019",
            "43564",
            "20190409.0",
        ),
    ],
)
def test_spellings(written):
    assert read(written) == ["2019-04-09"]


def test_one_plain_date_settles_the_column():
    assert read("09.04.2019", "14.04.2019") == read("4/9/19", "4/14/19") == ["2019-04-09", "2019-04-14"]
    assert read("04/04/2019") == ["2019-04-04"]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (
            ("2019-04-14", "09/04/2019"),
            "row 1: '09/04/2019' is an ambiguous date: it could be 9 April 2019 or 4 Sep",
        ),
        (("14/04/2019", "04/15/2019"), "row 1: .* another order than '14/04/2019'"),
        (("2019-02-30",), "row 0: '2019-02-30' is not a date; write it year first"),
        (("9 April",), "is not a date"),
    ],
)
def test_nothing_is_guessed(column, message):
    with pytest.raises(InputError, match=message):
        read(*column)


@given(
    st.dates(datetime.date(1970, 1, 1), datetime.date(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%A, %B %d, %Y", "%y-%m-%d"]
    ),
)
def test_the_true_date_is_always_among_the_readings(date, form):
    assert date in readings(date.strftime(form)).values()
