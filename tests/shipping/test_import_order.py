"""Each package imports only from those before it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "metricslab"
ORDER = ["metrics", "display", "plots", "datasets", "report", "explore", "practice", "classroom", "cli"]


def imports(node, package, function=""):
    """Each dotted name that is imported, with the name of the function that imports it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, function) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{module}.{alias.name}", function) for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, node.name if isinstance(node, ast.FunctionDef) else function)


def out_of_order(source, package):
    layer = package.split(".")[1]
    later = ORDER[ORDER.index(layer) + 1 :]
    for name, function in imports(ast.parse(source), package):
        top, used, *_ = [*name.split("."), ""]
        showing_itself = used == "display" and (function == "__str__" or function.startswith("_repr_"))
        if top == "metricslab" and used in later and not showing_itself:
            yield name


def test_every_package_has_its_place():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(ORDER)


def test_packages_import_only_from_those_before_them():
    faults = [
        f"{path.relative_to(PACKAGE)} imports {name}"
        for path in PACKAGE.glob("*/**/*.py")  # metricslab/__init__.py is the front door to them all
        for name in out_of_order(path.read_bytes(), ".".join(path.relative_to(PACKAGE.parent).parent.parts))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import metricslab.plots", ["metricslab.plots"]),
        ("from metricslab import cli, recall", ["metricslab.cli"]),
        ("from ..display import as_text", ["metricslab.display.as_text"]),
        ("def show():\n from metricslab import display", ["metricslab.display"]),
        ("def __str__(self):\n from metricslab import plots", ["metricslab.plots"]),
        ("def __str__(self):\n from metricslab import display", []),
        ("def _repr_html_(self):\n from metricslab.display import as_html", []),
    ],
)
def test_the_one_exception_is_a_result_showing_itself(source, found):
    assert list(out_of_order(source, "metricslab.metrics")) == found
