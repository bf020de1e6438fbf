# %% [markdown]
# # Exercises 12 · Choosing a metric
#
# Two tasks on choosing a metric come first. The rest are the capstone, in which you audit the memo at the end of [lesson 12](../notebooks/12_choosing_a_metric.ipynb). Keep it open beside this notebook.

# %% task="choose_for_inspectors"

# %% task="metrics_disagree"

# %% task="audit_find_faults"

# %% task="audit_held_out"

# %% task="audit_mend_recall"

# %% task="audit_mend_auc"

# %% task="audit_saving"

# %% task="audit_threshold"

# %% task="audit_verdict"

# %% [markdown]
# That is the end of the course. [Lesson 00](../notebooks/00_start_here.ipynb) shows any tasks that you have left. Then take a model of your own, and write the five-part paragraph for it.
