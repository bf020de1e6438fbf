# Turn on with:  uv run pre-commit install
# The hooks run the project's own tools, so they agree with .ci/run.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: uv run ruff check --fix --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: uv run ruff format --force-exclude
        language: system
        types_or: [python, markdown]
        require_serial: true
      - id: mypy
        name: mypy
        entry: uv run mypy
        language: system
        files: ^(metricslab|tools)/.*\.py$
        pass_filenames: false
