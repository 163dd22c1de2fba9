"""What the regression follows, on made-up classes whose truth is known."""

import numpy as np
import pytest

from grader.domain.grade import Features
from grader.measurement.agreement import pearson
from grader.measurement.regression import Case, Prior, Regression

CHANCE = np.random.default_rng(0)
CONTENT, LENGTH, SLIP, MOOD = CHANCE.normal(size=(4, 80))


def calibrated(engine, marks, how_many, quality=LENGTH, **prior):
    cases = [
        Case(total, {"only": total}, Features({"quality": length, "length": length}))
        for total, length in zip(engine, quality, strict=True)
    ]
    regression = Regression(cases, Prior(**prior))
    return regression.fit(dict(enumerate(marks[:how_many]))).totals(regression.table)


@pytest.mark.parametrize("prior", [{"has_scheme": True}, {"has_questions": True}])
def test_where_the_rubric_steers_length_stays_out_unless_the_marks_reward_it(prior):
    engine = 50 + 10 * (CONTENT + 0.5 * SLIP)
    for how_many in (5, 10, 30):
        totals = calibrated(engine, 60 + 8 * (CONTENT + 0.4 * MOOD), how_many, **prior)
        assert pearson(totals, engine) > 0.999
    totals = calibrated(engine, 60 + 8 * (LENGTH + 0.4 * MOOD), 30, **prior)
    assert pearson(totals, LENGTH) > 0.9


@pytest.mark.parametrize(("noise", "gain"), [(0.75, 0.05), (0.25, 0.14), (4, -0.03)])
def test_a_judge_counts_for_as_much_as_it_predicts_the_marks(noise, gain):
    gains = []
    for seed in range(30):
        truth, one, other = np.random.default_rng(seed).normal(size=(3, 80))
        measures, marks = truth + 0.75 * one, 60 + 8 * truth
        judged = calibrated(50 + 5 * (truth + noise * other), marks, 12, measures, engine_share=0.5)
        gains.append(pearson(judged, marks) - pearson(measures, marks))
    assert np.mean(gains) > gain


def test_a_few_marks_leave_a_level_that_is_right_and_move_one_that_is_wrong():
    engine = 50 + 8 * LENGTH
    misses = []
    for seed in range(30):
        marks = engine + 6 * np.random.default_rng(seed + 1).normal(size=80)
        misses.append(calibrated(engine, marks, 10).mean() - engine.mean())
        assert abs(calibrated(engine, marks + 25, 10).mean() - engine.mean() - 25) < 7
    assert np.sqrt(np.mean(np.square(misses))) < 6 / np.sqrt(10) * 0.8


def test_the_teachers_spread_is_kept():
    engine = 50 + 6 * LENGTH
    for stretch in (0.3, 1, 3):
        ratios = []
        for seed in range(30):
            marks = stretch * (engine + 5 * np.random.default_rng(seed + 1).normal(size=80))
            marks += 58 - marks.mean()
            ratios.append(calibrated(engine, marks, 10).std() / marks.std())
        assert 0.8 < np.mean(ratios) < 1.25


def test_the_model_of_arguments_leads_only_in_a_class_that_has_paragraphs():
    for paragraphs, leading in ((4, CONTENT), (1, LENGTH)):
        cases = [
            Case(0.0, {}, Features({"quality": one, "argument": other, "paragraphs": paragraphs}))
            for one, other in zip(LENGTH, CONTENT, strict=True)
        ]
        regression = Regression(cases, Prior())
        totals = regression.fit(dict(enumerate((CONTENT + LENGTH)[:10]))).totals(regression.table)
        assert pearson(totals, leading) > 0.9
