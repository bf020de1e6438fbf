"""One module a lesson, with its `EXERCISES` and `QUIZZES`. A new module is found without being listed."""
