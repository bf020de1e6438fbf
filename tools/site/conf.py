"""Sphinx's settings for the site."""

from typing import Any

from sphinx.application import Sphinx

project = html_title = "metricslab"
language = "en"
extensions = ["myst_nb", "sphinx.ext.githubpages"]
include_patterns = ["*.md", "docs/*.md", "handbook/*.md", "notebooks/*", "exercises/*", "solutions/*"]

nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath", "html_image"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
myst_update_mathjax = False  # it configures later versions of MathJax only
smartquotes = False  # it would turn --option into a dash

html_theme = "furo"
pygments_dark_style = "a11y-dark"
html_static_path = ["static"]
html_css_files = ["course.css"]
html_favicon = "static/icon.svg"
html_copy_source = False
html_show_copyright = False

# The build copies this MathJax from the jupyter-server-mathjax package, which has the STIX fonts and no others.
mathjax_path = "mathjax/MathJax.js?config=TeX-AMS-MML_HTMLorMML-full"
mathjax2_config = {
    "tex2jax": {"ignoreClass": "mathjax_ignore", "processClass": "mathjax_process|math", "preview": "none"},
    "MMLorHTML": {"prefer": dict.fromkeys(["MSIE", "Firefox", "Opera", "Chrome", "Safari", "other"], "HTML")},
    "HTML-CSS": {"availableFonts": [], "preferredFont": None, "webFont": "STIX-Web", "imageFont": None},
    "fast-preview": {"disabled": True},
    "messageStyle": "none",
    "showMathMenu": False,  # its entries load parts that the package lacks
}


def notice_formulas(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    """Sphinx loads MathJax where the Markdown has a formula. It does not look in a cell's output."""
    if "mathjax_process" in context.get("body", ""):
        context["has_maths_elements"] = True


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", notice_formulas, priority=400)
