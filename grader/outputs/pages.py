"""The Jinja environment behind every page. Whatever a template prints is escaped as text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.outputs.evidence import highlighted, tags
from grader.text import count, number, printable

FLAG_NAMES = {
    "instructs_grader": "Instructs the grader",
    "duplicate_id": "Duplicate id",
    "excerpted": "Read in excerpts",
}


@cache
def environment() -> Environment:
    pages = Environment(
        loader=PackageLoader("grader.outputs"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters.update(number=number, counted=count, flag_name=flag_name, percent=_percent)
    pages.globals.update(highlighted=highlighted, tags=tags)
    return pages


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


def flag_name(flag: str) -> str:
    return FLAG_NAMES.get(flag) or flag.replace("_", " ").capitalize()


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
