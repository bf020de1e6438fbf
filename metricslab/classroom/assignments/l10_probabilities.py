"""Assignment questions on lesson 10. Every scenario and all of its data are made up."""

from typing import Any

import numpy as np
from numpy.random import Generator

from metricslab.classroom import Personal
from metricslab.practice import ChoiceTask, FunctionTask, Mistake, NumberTask, Option, inputs

LESSON = "10_probabilities"


def _frosts(rng: Generator) -> dict[str, Any]:
    chance, nights = rng.integers([1, 7, 15], [5, 13, 20]) / 20, rng.integers(20, 60, 3)
    return {"chance": chance, "nights": nights, "frosts": np.clip(rng.binomial(nights, chance), 1, nights - 1)}


frost_log_loss = Personal(
    NumberTask(
        id="frost_log_loss",
        title="A winter of forecasts",
        lesson=LESSON,
        name="frost_log_loss",
        places=4,
        setup="chance, nights, frosts = np.array(chance), np.array(nights), np.array(frosts)",
        prompt="""A forecaster only ever gives one of three chances of frost. For each value in `chance`, `nights`
        counts the nights on which it was given, and `frosts` how many of those had a frost. What is the log loss over
        all the nights?""",
        solution="""
        on_frosts, on_mild_nights = -frosts * np.log(chance), -(nights - frosts) * np.log(1 - chance)
        frost_log_loss = (on_frosts.sum() + on_mild_nights.sum()) / nights.sum()
    """,
        explanation="Each night costs minus the natural log of the chance that was given to what happened.",
        mistakes=[
            Mistake(
                "sign_dropped",
                "Dropped the minus sign of log loss",
                "The log of a probability is negative, and the loss is minus that.",
                lambda v: -v.frost_log_loss,
            ),
            Mistake(
                "positives_only",
                "Scored the positive cases only",
                "A mild night is scored too, by the chance that was given to no frost.",
                [lambda v: v.on_frosts.sum() / v.nights.sum(), lambda v: v.on_frosts.sum() / v.frosts.sum()],
            ),
            Mistake(
                "wrong_base",
                "Used logs to base 2 or 10",
                "Log loss uses the natural logarithm.",
                [lambda v: v.frost_log_loss / np.log(2), lambda v: v.frost_log_loss / np.log(10)],
            ),
            Mistake(
                "sizes_ignored",
                "Gave unequal groups equal weight",
                "Each night counts once, so a forecast that was given more often counts for more.",
                lambda v: np.mean((v.on_frosts + v.on_mild_nights) / v.nights),
            ),
        ],
    ),
    draw=_frosts,
)

brier_skill = FunctionTask(
    id="brier_skill",
    title="Brier beside its baseline",
    lesson=LESSON,
    name="brier_skill",
    inputs=inputs.PROBABILITIES,
    twins=["metricslab.brier", "sklearn.brier_score_loss", "sklearn.d2_brier_score"],
    prompt="""A baseline that knows nothing about single cases gives them all one probability: the one that is
        calibrated on `y_true`. Return

        $$1 - \\frac{\\text{Brier score of the model}}{\\text{Brier score of that baseline}}$$""",
    solution="""
        def brier_skill(y_true, y_score):
            prevalence = np.mean(y_true)
            return 1 - np.mean((y_score - y_true) ** 2) / np.mean((prevalence - y_true) ** 2)
    """,
    explanation="The only calibrated constant is the prevalence. When positives are rare, its Brier score is tiny.",
    mistakes=[
        Mistake(
            "coin_baseline",
            "Took 50% as the baseline",
            "Your baseline says 0.5 every time, which is calibrated only when the classes are balanced.",
            lambda y, s: 1 - np.mean((s - y) ** 2) / 0.25,
        ),
        Mistake(
            "scores_cut",
            "Cut the scores at one threshold",
            "You turn the probabilities into decisions first. The Brier score judges the probabilities.",
            lambda y, s: 1 - np.mean((s >= 0.5) != y) / np.var(y),
        ),
        Mistake(
            "absolute_for_squared",
            "Confused absolute with squared error",
            "The Brier score squares each gap between probability and outcome.",
            lambda y, s: 1 - np.sum(abs(s - y)) / np.sum(abs(y.mean() - y)),
        ),
    ],
)

halved_scores = ChoiceTask(
    id="halved_scores",
    title="A bug that halves",
    lesson=LESSON,
    name="halved_scores",
    several=True,
    prompt="""A bug halves every probability that a well-calibrated model gives. Which of these stay exactly as they
        were?""",
    options=[
        Option("AUC", "It depends only on the order of the scores.", right=True),
        Option("Average precision", "The same cases are flagged in the same order.", right=True),
        Option("Log loss", "It reads the value of each probability, not only its rank.", mistake="value_as_ranking"),
        Option(
            "The calibration curve",
            "Cases now marked 0.3 turn out positive 60% of the time.",
            mistake="value_as_ranking",
        ),
        Option(
            "Recall at threshold 0.5",
            "Scores that were above the threshold have dropped below it.",
            mistake="decision_as_ranking",
        ),
    ],
    explanation="Halving keeps the ranking, and spoils both the probabilities and the decisions made from them.",
)

EXERCISES = [frost_log_loss, brier_skill, halved_scores]
