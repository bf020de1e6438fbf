# %% [markdown]
# # Exercises 01 · The accuracy trap
#
# These tasks run from counting by hand to building a trap of your own. They go with [lesson 01](../notebooks/01_accuracy_trap.ipynb).

# %% task="accuracy_by_hand"

# %% task="baseline_by_hand"

# %% task="accuracy"

# %% task="balanced_accuracy"

# %% task="mend_majority_baseline"

# %% task="choose_claims_model"

# %% task="accuracy_misleads"

# %% [markdown]
# **Next:** [02 · The confusion matrix](../notebooks/02_confusion_matrix.ipynb)
