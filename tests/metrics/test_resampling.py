import numpy as np

from t2tlib.metrics.resampling import paired_p


def precision(sums):
    return sums[:, :1] / sums[:, 1:]


def test_equally_precise_systems_are_not_told_apart_by_how_much_they_say():
    random = np.random.default_rng(0)

    def system(facts, chance=0.97):
        return np.stack([random.binomial(facts, chance, 60), np.full(60, facts)], 1).astype(float)

    false_alarms = np.mean(
        [paired_p(system(5), system(100), precision, 200, 0)[0] < 0.05 for _ in range(400)]
    )
    assert false_alarms < 0.11
    assert paired_p(system(20, 0.85), system(100), precision, 200, 0)[0] < 0.01


def test_one_slip_is_no_significant_difference():
    terse, wordy = np.full((60, 2), 18.0), np.full((60, 2), 54.0)
    terse[0, 0] -= 1
    assert paired_p(terse, wordy, precision, 1000, 0)[0] > 0.3
