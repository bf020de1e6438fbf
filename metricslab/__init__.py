"""Judge a machine-learning model, with metrics that show their working."""
