"""The Jinja environment behind every page. Whatever a template prints is escaped as text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.outputs.concerns import flag_name
from grader.outputs.evidence import highlighted, tags
from grader.results import is_unfinished
from grader.text import count, number, printable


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
    pages.filters.update(
        number=number,
        counted=count,
        flag_name=flag_name,
        with_code=_with_code,
        percent="{:.0%}".format,
        hundredths="{:z.2f}".format,
    )
    pages.globals.update(highlighted=highlighted, tags=tags)
    pages.tests.update(unfinished=is_unfinished)
    return pages


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


def _with_code(message: str) -> Markup:
    """Messages are written for a terminal, where a command stands between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
