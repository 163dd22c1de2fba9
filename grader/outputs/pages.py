"""The Jinja environment behind every page. Whatever a template prints is escaped as text."""

import re
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grader.domain.mark import Mark
from grader.domain.rubric import level_label
from grader.outputs.concerns import flag_name
from grader.outputs.evidence import highlighted, tags
from grader.text.display import count, number, printable
from grader.text.language import direction


def template(name: str, package: str = "grader.outputs") -> Template:
    return _environment(package).get_template(name)


@cache
def _environment(package: str) -> Environment:
    """A package's own templates come first, then the parts that all pages share."""
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.outputs")]),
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
        remark=_remark,
        direction=direction,
        level_label=level_label,
        percent="{:.0%}".format,
        hundredths="{:z.2f}".format,
    )
    pages.globals.update(highlighted=highlighted, tags=tags)
    pages.tests.update(unfinished=Mark.is_unfinished)
    return pages


def _with_code(message: str) -> Markup:
    """Messages are written for a terminal, where a command stands between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _remark(text: str) -> Markup:
    """A remark, and each quotation in it, runs in the direction of its own script."""
    quoted = re.sub("“([^“”]+)”", r"“<bdi>\1</bdi>”", str(escape(printable(text))))
    return Markup(f"<bdi>{quoted}</bdi>")


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
