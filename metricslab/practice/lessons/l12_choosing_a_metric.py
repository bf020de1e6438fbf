"""Lesson 12's tasks on choosing a metric, and its quizzes. The capstone is in l12_capstone."""

from collections.abc import Iterator

from numpy.typing import ArrayLike

import metricslab as ml
from metricslab.practice.model import ChoiceTask, Condition, CounterexampleTask, Option, Quiz


def _metrics_disagree(y_true: ArrayLike, model_a: ArrayLike, model_b: ArrayLike) -> Iterator[Condition]:
    for name, metric in [("accuracy", ml.accuracy), ("F1", ml.f1)]:
        a, b = metric(y_true, model_a), metric(y_true, model_b)
        yield Condition(f"A has the higher {name}", f"A {a:.3f}, B {b:.3f}", a > b)
    a, b = (ml.expected_cost(y_true, model, cost_fp=1, cost_fn=5) for model in (model_a, model_b))
    yield Condition("B has the lower expected cost", f"A {a:.3f}, B {b:.3f}", b < a)


EXERCISES = [
    ChoiceTask(
        id="choose_for_inspectors",
        title="Choose and defend",
        name="advice",
        prompt=(
            "A city's inspectors start at the top of a model's list of restaurants, and visit as many as they have "
            "time for, which varies from month to month. About 3 restaurants in 100 have a serious fault. "
            "Which metric should choose between two such models?"
        ),
        options=[
            Option(
                "Recall at a threshold of 0.5, because a missed fault is dangerous.",
                "Nobody here uses a threshold, and a model that flagged every restaurant would win.",
                mistake="threshold_unused",
            ),
            Option(
                "Log loss, because it uses the whole probability.",
                "Nobody here reads the probabilities. A model can have the better order and the worse log loss.",
                mistake="probabilities_unused",
            ),
            Option(
                "AUC, because the prevalence does not affect it.",
                "It does judge the order. But it counts the whole list, and the inspectors only ever reach the top.",
                mistake="auc_for_rare",
            ),
            Option(
                "Average precision, because the top of the list matters most.",
                "It rewards putting real faults where the inspectors will get to them.",
                right=True,
            ),
        ],
        explanation="People use the order, so judge the order. Report it beside its baseline, the prevalence of 0.03.",
        hints=["What do the inspectors use: a decision, a ranking or a probability?", "Does the whole list matter?"],
    ),
    CounterexampleTask(
        id="metrics_disagree",
        title="Better twice over, and dearer",
        name="y_true, model_a, model_b",
        prompt=(
            "Make three lists of 0s and 1s: the truth, and two models' predictions. Model A must beat model B on both "
            "accuracy and F1, and yet B must be cheaper when a false alarm costs 1 and a miss 5."
        ),
        conditions=_metrics_disagree,
        solution="""
            y_true = [1, 1, 1, 0, 0, 0, 0, 0]
            model_a = [1, 1, 0, 0, 0, 0, 0, 0]
            model_b = [1, 1, 1, 1, 1, 1, 0, 0]
        """,
        explanation=(
            "A makes one error and B three, and both accuracy and F1 count all errors alike. But A's is a miss, "
            "which costs 5, and B's are false alarms, which cost 3 in all. Metrics that agree can share a blind spot."
        ),
        hints=["Give A few errors of the dear kind.", "Try one miss for A, against three false alarms for B."],
    ),
]

QUIZZES = [
    Quiz(
        id="quiz_choose_for_forecast",
        question=(
            'A weather app shows "70% chance of rain". Each user decides what to do about it, from a picnic to a '
            "harvest. Which metric should lead?"
        ),
        options=[
            Option("AUC", "An app that showed 7% whenever it meant 70% would have the same AUC, and soak its users."),
            Option(
                "Log loss",
                "Users act on the probability itself, each with a threshold of their own, so it must be right as a "
                "probability. The Brier score would serve too.",
                right=True,
            ),
            Option("Accuracy", "That judges one threshold, and treats a forecast of 51% the same as one of 99%."),
        ],
    ),
    Quiz(
        id="quiz_missing_companion",
        question=(
            'A vendor writes: "On held-out payments, our model catches 99% of fraud (95% interval: 98% to 99.5%)." '
            "What do you most need to ask?"
        ),
        options=[
            Option("What is its false negative rate?", "You have it already: it is 1 minus the recall."),
            Option("Can you test it on more payments?", "The interval is narrow already. The gap is elsewhere."),
            Option(
                "How many honest payments does it flag?",
                "Recall cannot see false alarms. Blocking 99% of all payments at random would score the same.",
                right=True,
            ),
        ],
    ),
    Quiz(
        id="quiz_metric_first",
        question="One of these statements is wrong. Which?",
        options=[
            Option(
                "If two metrics pick different models, one of them must be unreliable.",
                "Both can be measured perfectly and still disagree, because they weigh the errors differently. "
                "Ask which weighing is the job's.",
                right=True,
            ),
            Option(
                "The same model on the same data can need different metrics for different users.",
                "This one holds. A doctor who reads the risk needs good probabilities, and a booking system that "
                "fills tomorrow's slots needs a good ranking.",
            ),
            Option(
                "Choosing the metric after seeing the results makes a model look better than it is.",
                "This one holds. Some of the kindest metric's lead is luck, as with any choice made on the test rows.",
            ),
        ],
    ),
]
