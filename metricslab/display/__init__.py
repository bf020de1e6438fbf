"""Explanations, verdicts and tables as plain text, as notebook HTML, and as pages that stand alone."""

from metricslab.display.html import as_html, as_page
from metricslab.display.text import as_text

__all__ = ["as_html", "as_page", "as_text"]
