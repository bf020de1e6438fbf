"""The static site, built from the real course."""

import json
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from metricslab.cli.course_folder import shipped_files
from tools.site.build import ROOT, SiteError, build
from tools.site.staging import adapted

FORMULAS = ".math, .mathjax_process"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site").resolve() / "le site d'été"
    (site / "notebooks").mkdir(parents=True)
    for earlier in (".buildinfo", "CNAME", "notebooks/withdrawn.html"):
        (site / earlier).touch()
    build(ROOT, site)
    return site


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@cache
def anchors(path):
    return {"", *(tag["id"] for tag in parsed(path).find_all(id=True))}


def is_alive(page, address, site):
    target = (page.parent / unquote(address.path)).resolve() if address.path else page
    found = target.is_file() and target.is_relative_to(site)
    return found and (not address.fragment or unquote(address.fragment) in anchors(target))


def test_every_page_of_the_course_is_in_the_contents(site):
    listed = {link["href"] for link in parsed(site / "index.html").select(".sidebar-tree a")}
    assert {name.rsplit(".", 1)[0] + ".html" for name in [*shipped_files(), "docs/reference.md"]} <= listed
    assert parsed(site / "handbook/cheat-sheet.html").select("table")


def test_it_is_ready_for_github_pages_and_replaces_an_earlier_build(site):
    assert (site / ".nojekyll").is_file()
    assert (site / "CNAME").is_file()
    assert not (site / "notebooks/withdrawn.html").exists()


def test_every_link_is_alive_and_only_a_click_leaves_the_site(site):
    faults = []
    for page in site.rglob("*.html"):
        for tag in parsed(page).find_all(lambda tag: tag.has_attr("href") or tag.has_attr("src")):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            if address.scheme == "data" or (address.scheme and tag.name == "a"):
                continue
            if address.netloc or not is_alive(page, address, site):
                faults.append(f"{page.relative_to(site)}: {address.geturl()}")
    assert faults == []


def test_each_explorer_is_a_still_picture(site):
    total = 0
    for lesson in ROOT.glob("notebooks/*.ipynb"):
        outputs = [out for cell in json.loads(lesson.read_bytes())["cells"] for out in cell.get("outputs", [])]
        explorers = sum("ml-still" in "".join(output.get("data", {}).get("text/html", "")) for output in outputs)
        stills = parsed(site / "notebooks" / f"{lesson.stem}.html").select(".ml-still")
        assert len(stills) == explorers
        assert all(still.img["alt"] and "Run this cell" not in still.text for still in stills)
        total += explorers
    assert total


def test_formulas_are_set_and_no_request_leaves_the_site(site, page):
    failed = []
    page.on("requestfailed", lambda request: "NOT_FOUND" in request.failure and failed.append(request.url))
    page.on("pageerror", lambda error: failed.append(error.message))
    page.context.set_offline(True)
    pages = [path for path in sorted(site.rglob("*.html")) if path.parent.name != "exercises"]  # solutions repeat them
    with_formulas = [path for path in pages if parsed(path).select(FORMULAS)]
    assert site / "docs/reference.html" in with_formulas
    for path in [site / "index.html", site / "search.html", site / "handbook/cheat-sheet.html"]:
        page.goto(path.as_uri())
    for path in with_formulas:
        page.goto(path.as_uri())
        page.evaluate("new Promise(done => MathJax.Hub.Register.StartupHook('End', done))")
        faults = page.evaluate(
            """selector => [...document.querySelectorAll(selector)]
                .filter(tex => !tex.closest('.MathJax'))
                .filter(tex => !tex.querySelector('.MathJax math') || tex.querySelector('merror, [mathcolor=red]'))
                .map(tex => tex.textContent)""",
            FORMULAS,
        )
        assert faults == [], path.name
    assert failed == []
    inside = (unquote(site.as_uri()), "data:", "about:blank")
    assert [url for url in page.requested if not unquote(url).startswith(inside)] == []


def test_a_warning_fails_the_build_and_leaves_the_folder_alone(tmp_path):
    (tmp_path / "README.md").write_text("# About\n\n[A link](nowhere.md)\n", encoding="utf-8")
    with pytest.raises(SiteError, match=r"README.md:3.*nowhere"):
        build(tmp_path, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(SiteError, match="something other than an earlier site"):
        build(ROOT, tmp_path)


@pytest.mark.parametrize(
    ("written", "on_the_site"),
    [
        ("[a](03_precision_recall.ipynb#What-is-recall?)", "[a](03_precision_recall.ipynb#what-is-recall)"),
        ("[a](../handbook/cheat-sheet.html)", "[a](../handbook/cheat-sheet.md)"),
        ("[a](https://example.org/Page.html#Top)", "[a](https://example.org/Page.html#Top)"),
        (r"It costs \\$5, or $x^2$", r"It costs \$5, or $x^2$"),
    ],
)
def test_markdown_written_for_jupyterlab_is_adapted(written, on_the_site):
    assert adapted(written) == on_the_site
