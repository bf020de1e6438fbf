"""The glossary, the decision table and the cheat sheet, from the metrics' declarations and course/handbook/."""

import tomllib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

import metricslab as ml
from metricslab.display import colours
from metricslab.display.html import as_mathml
from metricslab.metrics.choosing import title_of
from metricslab.metrics.situations import SITUATIONS
from metricslab.metrics.words import capitalised
from tools.course.running import ROOT

FOLDER = ROOT / "course" / "handbook"
PAGES = ("glossary.md", "choosing.md", "cheat-sheet.html")


def build_handbook() -> dict[Path, str]:
    """The text of each page, by its path from the project's root."""
    jinja = Environment(
        loader=FileSystemLoader([FOLDER, ROOT / "metricslab/display/templates"]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters |= {"mathml": as_mathml, "title_of": title_of, "capitalised": capitalised, "tint": colours.tint}
    values = {
        "metrics": {name: ml.declaration(name) for name in ml.METRICS},
        "lessons": {source.stem[:2]: source.stem for source in ROOT.glob("course/lessons/*.py")},
        "situations": SITUATIONS,
        "terms": _terms(),
        "colours": colours,
    }
    return {Path("handbook", page): jinja.get_template(page).render(values) for page in PAGES}


def _terms() -> list[tuple[str, str, str, list[str]]]:
    """Each term with its meaning, its lesson's number and its synonyms, in the order of the alphabet."""
    written = tomllib.loads((FOLDER / "terms.toml").read_text(encoding="utf-8"))
    terms = [(term, meaning, lesson, synonyms) for term, (lesson, meaning, *synonyms) in written.items()]
    for about in map(ml.declaration, ml.METRICS):
        terms.append((about.title, f"`ml.{about.name}`. {about.question}", about.lesson[:2], list(about.synonyms)))
    return sorted(terms, key=lambda term: term[0].casefold())
