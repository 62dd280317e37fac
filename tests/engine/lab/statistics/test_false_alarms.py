"""A change that does nothing is seldom called clear, and one that does little is not called nothing."""

from random import Random

import pytest

from engine.lab.statistics.comparison import LEVEL_OF_A_DIFFERENCE
from engine.lab.statistics.few_games import chance_beyond, differ
from engine.lab.statistics.intervals import Pairs, Sample
from engine.measures.metrics import FIGURES

GAMES = {  # each has a mean of 20
    "close": lambda rng: rng.gauss(20, 1),
    "wide": lambda rng: rng.gauss(20, 8),
    "even": lambda rng: rng.uniform(2, 38),
    "skewed": lambda rng: rng.gammavariate(4, 5),
    "mostly zero": lambda rng: rng.expovariate(1 / 50) if rng.random() < 0.4 else 0,
    "two marks": lambda rng: rng.choice((19, 21)),
}


@pytest.mark.parametrize(
    ("one", "few", "other", "many"),
    [
        ("wide", 30, "wide", 30),
        ("wide", 4, "close", 12),
        ("close", 4, "wide", 12),
        ("even", 4, "close", 12),
        ("skewed", 4, "close", 12),
        ("mostly zero", 4, "mostly zero", 40),
        ("two marks", 4, "two marks", 12),
    ],
)
def test_three_figures_together_mislead_one_time_in_twenty_at_most(one, few, other, many):
    rng = Random(1)

    def is_clear():
        return differ([GAMES[one](rng) for _ in range(few)], [GAMES[other](rng) for _ in range(many)])

    assert sum(any(is_clear() for _ in range(3)) for _ in range(400)) <= 20


def test_a_large_change_is_mostly_found_in_ten_games_of_each():
    rng = Random(1)
    found = [differ(*([rng.gauss(mean, 3) for _ in range(10)] for mean in (20, 26))) for _ in range(200)]
    assert sum(found) >= 160


@pytest.mark.parametrize(
    ("t", "freedom", "chance"), [(7.453, 3, 0.005), (2.228, 10, 0.05), (2.871, 100, 0.005)]
)
def test_students_t_is_as_in_the_tables(t, freedom, chance):
    assert chance_beyond(t, freedom) == pytest.approx(chance, rel=0.02)


@pytest.mark.parametrize(("games", "rate"), [(20, 0.05), (20, 0.15), (100, 0.01), (100, 0.03)])
@pytest.mark.parametrize("share", [False, True])
def test_the_interval_of_a_rare_effect_holds_it_though_every_pair_was_alike(games, rate, share):
    rng, effect, missed = Random(1), 0.5 if share else 8, 0
    for _ in range(200):
        pairs = Pairs(Sample(), Sample())
        for _ in range(games):
            base = rng.random() / 2 if share else rng.randint(10, 30)
            pairs.add(base + effect if rng.random() < rate else base, base)
        found = pairs.difference(share=share, level=LEVEL_OF_A_DIFFERENCE)
        missed += not found.low <= effect * rate <= found.high
    assert missed <= 2


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("late_share", -0.0001, "0.0 pt"),
        ("late_share", -0.004, "-0.4 pt"),
        ("late_share", 0.0, "0 pt"),
        ("late_share", 0.25, "+25 pt"),
        ("rounds", -0.001, "0.00"),
        ("rounds", -1.26, "-1.3"),
    ],
)
def test_a_difference_that_rounds_to_zero_has_no_sign(key, value, text):
    assert FIGURES[key].format(value, signed=True) == text
