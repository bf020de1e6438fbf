"""Builds notebooks/, exercises/ and solutions/ from course/. Run it with `python -m tools.course`."""
