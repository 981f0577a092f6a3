from itertools import zip_longest

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from studies.crossed import two_systems

from t2tlib.studies.statistics import (
    Anova,
    Sample,
    anova,
    krippendorff_alpha,
    mean_interval,
    paired_t,
    pearson,
    percent_interval,
    tukey,
)


def library_alpha(units, level):
    if len({value for unit in units if len(unit) > 1 for value in unit}) < 2:
        return None
    return krippendorff.alpha(list(zip_longest(*units, fillvalue=np.nan)), level_of_measurement=level)


def alpha(units, level):
    numbers = [number for number, unit in enumerate(units) for _ in unit]
    return krippendorff_alpha(numbers, [value for unit in units for value in unit], level)


@given(
    st.lists(st.lists(st.sampled_from([1, 2, 3, 7]), min_size=1, max_size=4), min_size=1, max_size=6),
    st.sampled_from(["nominal", "ordinal", "interval"]),
)
def test_alpha_equals_that_of_the_krippendorff_package(units, level):
    assert alpha(units, level) == approx(library_alpha(units, level))


def test_alpha_of_krippendorffs_own_example():
    units = [list(map(int, unit)) for unit in "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split()]  # noqa: SIM905
    found = [alpha(units, level) for level in ("nominal", "ordinal", "interval")]
    assert found == approx([0.743, 0.815, 0.849], abs=5e-4)


@pytest.mark.parametrize(("size", "tolerance"), [(8, 1e-9), (800, 1e-3)])
def test_tukey_agrees_with_scipy(size, tolerance):
    rng = np.random.default_rng(0)
    groups = [rng.normal(lift / size**0.5, 1, size + lift) for lift in range(3)]
    expected = stats.tukey_hsd(*groups).pvalue
    assert tukey(groups) == approx({pair: expected[pair] for pair in ((0, 1), (0, 2), (1, 2))}, abs=tolerance)


def test_figures_that_the_data_cannot_give_are_none():
    flat, noise = np.full(3, 0.3), np.array([0.1 + 0.2, 0.3, 0.3])
    assert (anova([flat, noise + 1]), tukey([flat, flat])) == (Anova(), {})
    assert (paired_t(flat, noise), pearson(flat, np.arange(3.0))) == (None, None)
    assert mean_interval(Sample(np.arange(3.0), np.arange(3), np.zeros(3, int))) == (None, None)


def test_with_one_rater_the_interval_is_students():
    values = np.array([2.0, 4, 4, 5, 7])
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_interval(Sample(values, np.zeros(5, int), np.arange(5))) == approx(tuple(expected))


def test_asking_everyone_everything_twice_does_not_narrow_the_interval():
    sample, _ = two_systems(np.random.default_rng(0), 6, 8)
    doubled = Sample(*(np.tile(part, 2) for part in (sample.values, sample.raters, sample.items)))
    assert mean_interval(doubled) == approx(mean_interval(sample))


def test_a_perfect_share_still_has_an_interval():
    low, high = percent_interval(Sample(np.full(40, 100.0), np.arange(40) % 5, np.arange(40) // 5))
    assert 70 < low < 95
    assert high == approx(100)
