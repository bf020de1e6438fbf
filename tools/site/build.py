"""Run Sphinx on the staged pages, and make its output stand alone."""

import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from tools.site.staging import anchor, stage

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MARK = ".buildinfo"  # Sphinx leaves one in every site

# Sphinx resolves the links of Markdown, but not those inside a cell's HTML output or a ready-made page.
RAW_LINK = re.compile(r'(<a [^>]*href=")(?![^"]*_downloads/)([^":#]+)\.(?:ipynb|md)(#[^"]*)?"')


class SiteError(Exception):
    """The site could not be built. The folder is as it was."""


def build(root: Path, folder: Path) -> None:
    """Build the site of the project at `root` into `folder`, in place of an earlier build."""
    if folder.exists() and not (folder / MARK).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise SiteError(f"{folder} holds something other than an earlier site. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        pages, built = Path(scratch).resolve() / "pages", Path(scratch).resolve() / "built"
        stage(root, pages)
        run_sphinx(pages, built / "html")
        finish(pages, built / "html")
        for old in folder.glob("*"):
            if not old.name.startswith(".") and old.name != "CNAME":  # a publishing branch keeps its own files
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        shutil.copytree(built / "html", folder, dirs_exist_ok=True)


def run_sphinx(pages: Path, html: Path) -> None:
    options = ["--quiet", "--no-color", "--fail-on-warning", "--conf-dir", HERE, "--doctree-dir", html.parent / "trees"]
    sphinx = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "sphinx", *map(str, options), pages, html],
        capture_output=True,
        encoding="utf-8",
    )
    if sphinx.returncode:
        raise SiteError("The site has faults:\n" + sphinx.stderr.replace(str(pages), ".").strip())


def finish(pages: Path, html: Path) -> None:
    for page in pages.glob("handbook/*.html"):
        shutil.copyfile(page, html / "handbook" / page.name)
    for page in html.rglob("*.html"):
        text = RAW_LINK.sub(lambda link: f'{link[1]}{link[2]}.html{anchor(link[3])}"', page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")
    mathjax = distribution("jupyter-server-mathjax").locate_file("jupyter_server_mathjax/static")
    shutil.copytree(str(mathjax), html / "_static" / "mathjax", ignore=shutil.ignore_patterns("localization", "SVG"))
