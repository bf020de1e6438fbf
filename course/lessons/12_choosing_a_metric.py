# %% [markdown]
# # 12 · Choosing a metric
#
# You now know some two dozen metrics. Your manager has time for one, and asks: **which number goes on the slide, and why that one?**
#
# By the end of this lesson you will be able to choose a metric and defend the choice, evaluate a file of your own predictions, and find the faults in somebody else's evaluation.

# %%
import metricslab as ml
from metricslab import datasets, explore
from metricslab.practice import quiz

# %% [markdown]
# ## Three models, three winners
#
# Here are twenty made-up cases, of which the first four are positive, and three models that differ in how readily they flag. In each line, the first list covers the four positives and the rest covers the sixteen negatives. Count each model's catches, misses and false alarms. Which is best on precision, which on recall, and which on F1?

# %%
y_true = [1, 1, 1, 1] + [0] * 16
timid = [1, 0, 0, 0] + [0] * 16
steady = [1, 1, 1, 0] + [1] * 3 + [0] * 13
keen = [1, 1, 1, 1] + [1] * 7 + [0] * 9

# %%
print("            timid  steady  keen")
for metric in [ml.accuracy, ml.precision, ml.recall, ml.f1]:
    a, b, c = [metric(y_true, y_pred) for y_pred in (timid, steady, keen)]
    print(f"{metric.__name__:10} {a:6.2f} {b:7.2f} {c:5.2f}")


# %% tags=["build"]
def winner(miss):
    models = {"timid": timid, "steady": steady, "keen": keen}
    prices = {"cost_fp": 1, "cost_fn": miss}
    return min(
        models, key=lambda m: ml.expected_cost(y_true, models[m], **prices)
    )


winners = [winner(miss) for miss in (1.49, 1.51, 3, 3.99, 4.01)]
assert winners == ["timid", "steady", "steady", "steady", "keen"]
bills = [
    ml.expected_cost(y_true, model, cost_fp=1, cost_fn=3) * len(y_true)
    for model in (timid, steady, keen)
]
assert [round(bill) for bill in bills] == [9, 6, 7]

# %% [markdown]
# Each model is the best by some metric, and none of the metrics is mistaken. They hold different opinions about which error hurts. Say that a miss costs as much as three false alarms, and the bills come to 9 for the timid model, 6 for the steady one and 7 for the keen one.

# %%
ml.explain(ml.expected_cost, y_true, steady, cost_fp=1, cost_fn=3)

# %% [markdown]
# Price a miss below 1.5 false alarms and the timid model wins. Price it above 4 and the keen one does. Nothing in the twenty rows says which price is right. **The metric comes from the job, and the data cannot choose it for you.**
#
# So choose it before you see the results. If you try a dozen and report the kindest, you have tuned the metric to the model.
#
# ## Four questions
#
# 1. **What will people do with the output?** They may act on a yes or no, work down a ranking, trust a probability, sort cases into several classes, or use a number. Judge the thing that they use.
# 2. **What does each error cost?** If you can price both, even roughly, do. If not, say which is worse.
# 3. **Is a class rare?** If so, doing nothing will look good on accuracy.
# 4. **For a number, do the outliers matter,** or are they noise?
#
# For yes-or-no decisions, questions 2 and 3 settle which metric leads.
#
# | | Classes of similar size | One class is rare |
# |:--|:--|:--|
# | **The errors are alike** | accuracy | F1 |
# | **A false alarm is worse** | precision | precision |
# | **A miss is worse** | recall | recall |
# | **You know the costs** | expected cost | expected cost |
#
# Precision or recall can lead a report, but you cannot tune for either alone: flagging everything would win on recall. Set a floor for the other one, or tune for lesson 04's F-beta, which holds both.
#
# The guide below adds the other kinds of output, and gives its reasons.
#
# **Guess first.** Choose a metric for each of these jobs, then describe the job to the guide.
#
# 1. A model picks patients for a treatment that has serious side effects. Those whom it passes over get the usual care, and another look next month.
# 2. An airport scanner picks bags for a search by hand. Very few hold a weapon.
# 3. A tax office picks returns to audit. Evasion is rare, and the office minds a wasted audit about as much as a missed evader.

# %%
explore.guide()

# %% [markdown]
# The treatment calls for **precision**, because a false alarm harms a person who did not need treating. The scanner calls for **recall**, because a search costs minutes and a miss may cost lives. The tax office gets **F1**, which counts both errors and gives no credit for the millions of honest returns left alone.
#
# Why not accuracy for the tax office? If the two errors cost *exactly* the same, the most accurate model is also the cheapest, however rare evasion is. But that model may audit nobody, and the office would not accept it. So catching evaders is worth more to the office than it has said, and F1 insists on catches. If someone can put a figure on that worth, use expected cost.
#
# `ml.choose_metric` gives the same advice in a form that you can paste into a report. Here it is for the scanner.

# %%
ml.choose_metric("binary", imbalanced=True, worse_error="miss")

# %%
quiz("quiz_choose_for_forecast")

# %% [markdown]
# ## One number is never enough
#
# Whichever metric leads, there is something that it cannot see. Its **companion** is a second metric that looks exactly there.
#
# | This can be excellent | while | So add |
# |:--|:--|:--|
# | Accuracy | the rare class is never found | each class's recall |
# | Precision | almost nothing is flagged | recall |
# | Recall | almost everything is flagged | precision |
# | AUC | most flags are false, or the probabilities are nonsense | average precision, or log loss |
# | MAE | a few predictions are disastrous | RMSE |
# | R² | the errors are too large to be of use | an error in real units |
#
# A result that you can defend has five parts: the **metric** and why, the **rows** it was measured on, the **baseline**, an **interval**, and a **companion**. Gather them for the clinic of lesson 02, which fears misses. Suppose that its doctors agreed on a threshold of 0.2 before the test.

# %%
cancer = datasets.load("cancer")
malignant = cancer["malignant"]
flagged = cancer["linear_score"] >= 0.2

for metric in [ml.recall, ml.precision]:
    found = ml.interval(metric, malignant, flagged)
    ends = f"{found.low:.0%} to {found.high:.0%}"
    print(f"{metric.__name__:10} {found.value:.0%}  ({ends})")
print(f"recall of as many random flags {flagged.mean():.0%}")

# %% tags=["build"]
caught = ml.interval(ml.recall, malignant, flagged)

# %% [markdown]
# Then write them down in the reader's words:
#
# > A missed cancer is the worse error, so we lead with recall. On {{ len(cancer) }} lumps, each scored by a model that had not seen it, a threshold of 0.2 caught {{ caught.value:.0% }} of the cancers (95% interval: {{ caught.low:.0% }} to {{ caught.high:.0% }}). Flagging as many lumps at random would catch {{ flagged.mean():.0% }}. The price is that {{ 1 - ml.precision(malignant, flagged):.0% }} of the flagged lumps were benign.

# %%
quiz("quiz_missing_companion")

# %% [markdown]
# ## Your own predictions
#
# Save a table with one row for each held-out case: a column for what happened, and a column for your model's labels, scores or numbers. A CSV file or an Excel workbook will do. With pandas, that is:
#
# ```python
# import pandas as pd
#
# score = model.predict_proba(X_test)[:, 1]
# table = pd.DataFrame({"actual": y_test, "score": score})
# table.to_csv("predictions.csv")
# ```
#
# `ml.read_predictions` reads such a file, and `evaluate` reports on it. Here they are on the clinic's file. To use yours, put its name in place of `datasets.example_file()`, and change the two column names and the threshold. For predicted labels or numbers, give `prediction=` in place of `score=` and `threshold=`.

# %%
from metricslab.report import evaluate

predictions = ml.read_predictions(
    datasets.example_file(),
    truth="malignant",
    score="linear_score",
    threshold=0.2,
)
evaluate(predictions)

# %% [markdown]
# Check first that it read your file as you meant it, and above all which class it took as positive. Then find the metric that you chose, and read it beside its interval and its baseline. If something in your data calls for care, such as very few positives, the report says so. In a terminal, `metricslab report predictions.csv --html report.html` makes the same report as a page that you can send to someone.
#
# There are two things that no report can know from the file: what your errors cost, and whether the rows really were held out. Those are yours to vouch for.
#
# ## In scikit-learn
#
# Your choice only counts if the tuning obeys it. `make_scorer` wraps any metric, ours included, for the `scoring` argument of `cross_val_score`, or of `GridSearchCV`, which tries many settings and keeps the best. Here it scores a small tree at the prices of lesson 04's bank.

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

loans = datasets.load("credit")
X, bad = loans.X, loans["bad_risk"]
prices = {"cost_fp": 1, "cost_fn": 5}
bill = make_scorer(ml.expected_cost, greater_is_better=False, **prices)

tree = DecisionTreeClassifier(max_depth=3, random_state=0)
scores = cross_val_score(tree, X, bad, scoring=bill)
print(f"mean score {scores.mean():.2f}")

# %% tags=["build"]
refusing_all = ml.expected_cost(bad, [1] * len(bad), **prices)
assert -scores.mean() > refusing_all

# %% [markdown]
# **The trap.** scikit-learn always takes the highest score for the best. `greater_is_better=False` tells it to flip the sign, so this tree costs {{ -scores.mean():.2f }} an applicant: more than the {{ refusing_all:.2f }} of refusing everybody. Leave the argument out, and a search will faithfully find your most expensive model.

# %%
quiz("quiz_metric_first")

# %% [markdown]
# ## Summary
#
# - Choose the metric from the job, before you see the results: what people use, what each error costs, whether a class is rare, and whether outliers matter.
# - Report it on held-out rows, with the baseline, an interval and a companion.
# - Tune for the same goal that you will report, and tell scikit-learn what it is.
#
# The [decision table](../handbook/choosing.md), the [cheat sheet](../handbook/cheat-sheet.html) and the [glossary](../handbook/glossary.md) are there for when you have forgotten the details.
#
# ## Capstone: audit an evaluation
#
# The bank, where a bad loan costs five times as much as a refused good one, has been sent this made-up evaluation. The code runs without a warning, and every figure in the memo is copied correctly.

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, recall_score, roc_auc_score

model = RandomForestClassifier(min_samples_leaf=3, random_state=0).fit(X, bad)
refused = model.predict(X)

print(f"accuracy  {accuracy_score(bad, refused):.1%}")
print(f"recall    {recall_score(refused, bad):.1%}")
print(f"AUC       {roc_auc_score(bad, refused):.2f}")

# %% tags=["build"]
forest_auc = ml.roc_auc(bad, loans["forest_score"])
linear_auc = ml.roc_auc(bad, loans["linear_score"])
gap = ml.compare(ml.roc_auc, bad, loans["forest_score"], loans["linear_score"])
assert gap.low < 0 < gap.difference
as_advised = ml.expected_cost(bad, loans["forest_score"] >= 0.5, **prices)
assert as_advised > refusing_all

# %% [markdown]
# > **Memo: the new loan model is ready.** Our random forest is {{ accuracy_score(bad, refused):.1% }} accurate on {{ len(bad):, }} loans. It catches {{ recall_score(refused, bad):.1% }} of the bad risks, and its AUC is {{ roc_auc_score(bad, refused):.2f }}. It is also better than the old linear model: in a separate cross-validation its AUC was {{ forest_auc:.3f }} against {{ linear_auc:.3f }}. We advise refusing every applicant whom `model.predict` flags.
#
# There are five faults in the code and the memo, and you have met each of them in this course. If the bank takes this advice, it will lose more than if it lent to nobody. Write down as many faults as you can find. Then open [the capstone](../exercises/12_choosing_a_metric.ipynb), where you will mend them one at a time and give the bank advice that it can use.
