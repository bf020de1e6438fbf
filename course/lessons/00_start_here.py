# %% [markdown]
# # 00 · Start here
#
# You can train a model in one line. This course is about the next question: **is it any good?** You need basic Python and a little arithmetic. This page takes five minutes, and shows you the three things that every lesson asks you to do.
#
# ## Run a cell
#
# Click the box of code below and press **Shift+Enter**. It finds the **accuracy** of five weather forecasts, the share that were right, and shows its working. Run the cells of every lesson from the top, in order, because later cells use what earlier ones made.

# %%
import metricslab as ml
from metricslab import explore
from metricslab.practice import check, hint, progress

actual = ["rain", "dry", "dry", "rain", "dry"]
predicted = ["rain", "dry", "rain", "rain", "dry"]

ml.explain(ml.accuracy, actual, predicted)

# %% [markdown]
# The wrong forecast is the third, which is "row 2" because Python counts from 0. Change it to `"dry"` and run the cell again.
#
# A number that scores predictions, as accuracy does, is called a **metric**. `ml.explain` works through any metric in the course, on any data that you give it.
#
# ## Move a slider
#
# A picture with controls is called an **explorer**. It is a still picture until you run its cell. Run the next one, then drag the slider, or click its handle and use the arrow keys. The picture and the sentence both follow. Lesson 01 explains what you are looking at.

# %%
explore.prevalence()

# %% [markdown]
# ## Get an answer wrong, then right
#
# A forecaster was right on 6 days out of 8. What was the forecaster's accuracy? The answer in the next cell is wrong on purpose. Run it, and read what the checker says.

# %%
my_answer = 6

check("first_check", my_answer)

# %% [markdown]
# Now change the answer and run the cell again, until the checker agrees. If you want help, run the next cell. Each run gives a stronger hint. In the exercises you will make such a cell yourself, with the **+** button in the notebook's toolbar.

# %%
hint("first_check")

# %% [markdown]
# ## The course
#
# Each lesson takes about 35 minutes and has a notebook of exercises. Take them in order: each starts from a question that the earlier ones cannot answer.
#
# | Lesson | The question |
# |:--|:--|
# | [01 The accuracy trap](01_accuracy_trap.ipynb) | How can a model be 98% accurate and useless? |
# | [02 The confusion matrix](02_confusion_matrix.ipynb) | Which mistakes does it make? |
# | [03 Precision and recall](03_precision_recall.ipynb) | Can I trust its alarms, and how much does it miss? |
# | [04 F-beta and costs](04_fbeta_costs.ipynb) | What if one mistake costs five times the other? |
# | [05 ROC and AUC](05_roc_auc.ipynb) | How well does it rank, before any cut-off is chosen? |
# | [06 Regression errors](06_regression_errors.ipynb) | How far off are predictions of a number? |
# | [07 R²](07_r_squared.ipynb) | How much better are they than guessing the mean? |
# | [08 Cross-validation](08_cross_validation.ipynb) | Will the score hold on new data? |
# | [09 More than two classes](09_multiclass.ipynb) | What does an average over classes hide? |
# | [10 Probabilities](10_probabilities.ipynb) | When it says 70%, does it happen 70% of the time? |
# | [11 Uncertainty](11_uncertainty.ipynb) | Is 0.91 really better than 0.89? |
# | [12 Choosing a metric](12_choosing_a_metric.ipynb) | Which number should I report for my own model? |
#
# Keep the [glossary](../handbook/glossary.md) and the one-page [cheat sheet](../handbook/cheat-sheet.html) to hand.
#
# ## Your progress
#
# The checker remembers which exercises you have solved. Whenever you come back, run the first cell on this page and then this one, to see where you left off.

# %%
progress()

# %% [markdown]
# **Next:** [01 · The accuracy trap](01_accuracy_trap.ipynb)
