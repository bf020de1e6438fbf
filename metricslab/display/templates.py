"""Jinja, set up once: everything that a template prints is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from metricslab.display import colours


@cache
def environment(package: str) -> Environment:
    """The templates in a package's `templates/` folder. They can use `colours` and the `tint` filter."""
    jinja = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals["colours"] = colours
    jinja.filters["tint"] = colours.tint
    return jinja
