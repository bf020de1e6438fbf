"""`metricslab export`: files for other systems. Each exporter writes one, and returns what to tell the instructor."""

from __future__ import annotations

from pathlib import Path

from metricslab.classroom.exports import gradescope, nbgrader, sheets
from metricslab.classroom.key import load_key
from metricslab.metrics.errors import InputError

__all__ = ["export"]


def export(folder: Path, target: str, sheet: Path | None = None, column: str | None = None) -> list[str]:
    key = load_key(folder)
    if target in ("canvas", "moodle"):
        return (sheets.to_canvas if target == "canvas" else sheets.to_moodle)(folder, key, sheet, column)
    if sheet or column:
        raise InputError(f"--sheet and --column are for Canvas and Moodle. Leave them out for {target}.")
    return (gradescope.export if target == "gradescope" else nbgrader.export)(folder, key)
