"""The prompt templates: one file for each role, with its reminder below a dividing line."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from grader.domain.grade import Role
from grader.domain.rubric import Rubric
from grader.domain.scheme import point_by_point
from grader.domain.setup import Setup
from grader.engines.wording import HAND_OVER, NOT_ADDRESSED, section
from grader.errors import GraderError
from grader.files.decoding import decode
from grader.files.disk import bundled

_DIVIDER = re.compile(r"^--- reminder ---[ \t]*$", re.M)
# What each role's reminder may name, with values for a trial run.
_REMINDER_VALUES: dict[str, dict[str, object]] = {
    "examiner.md": {"asked": 0, "total": 1},
    "student.md": {},
    "evaluator.md": {"ids": "", "out_of": ""},
    "reviewer.md": {"round": 1},
    "tutor.md": {"reader": "", "language": ""},
}
_JINJA = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True)
_compiled = lru_cache(maxsize=32)(_JINJA.from_string)


def file_name(role: Role) -> str:
    return f"{role.lower()}.md"


class Prompt:
    def __init__(self, template: str, *, xml: bool, notes: bool = True) -> None:
        """Without `notes`, it asks only for what a small model or a small context can manage."""
        self.xml, self._notes = xml, notes
        instructions, reminder = _DIVIDER.split(template, maxsplit=1)
        self.instructions = self._render(_compiled(instructions))
        self._reminder = _compiled(reminder)

    def reminder(self, **values: object) -> str:
        return self._render(self._reminder, **values)

    def section(self, name: str, text: str) -> str:
        return section(name, text, xml=self.xml)

    def _render(self, template: Template, **values: object) -> str:
        def wrap(name: str, caller: Callable[[], str]) -> str:
            return self.section(name, caller()) + "\n"

        phrases = {"hand_over": HAND_OVER, "not_addressed": NOT_ADDRESSED}
        return template.render(section=wrap, notes=self._notes, **phrases, **values).strip()


@dataclass(frozen=True)
class Comment:
    """One line that the teacher wrote on an essay, with no student's name or words in it."""

    essay_id: str
    text: str


@dataclass(frozen=True)
class Anchor:
    """An essay that the teacher has marked, shown to the Evaluator as an example."""

    essay_id: str
    digest: str
    text: str  # with no known name in it
    score: float


@dataclass(frozen=True)
class PromptConfig:
    """What the prompts of one run are made from."""

    rubric: Rubric
    prompts: dict[Role, Prompt]  # of the roles that a language model plays
    context_tokens: dict[Role, int]  # of each role's engine
    max_revisions: int = 2
    anchors: tuple[Anchor, ...] = ()
    one_pass: bool = False
    comments: tuple[Comment, ...] = ()  # the teacher's, shown with the anchors
    searched: bool = False  # a search gives the answers, and the Evaluator can make up for a miss

    def for_essay(self, essay_id: str) -> "PromptConfig":
        """No essay is shown the teacher's word on itself."""
        anchors = tuple(each for each in self.anchors if each.essay_id != essay_id)
        comments = tuple(each for each in self.comments if each.essay_id != essay_id)
        return replace(self, anchors=anchors, comments=comments)

    @cached_property
    def rows(self) -> Rubric:
        """The rubric as the Evaluator scores it, with a row for each key point."""
        return point_by_point(self.rubric)


def load_prompts(folder: Path | None) -> dict[str, str]:
    """The bundled templates by file name, with any that `folder` holds in their place."""
    templates = {name: _read(bundled("prompts") / name) for name in _REMINDER_VALUES}
    if folder is None:
        return templates
    own = [folder / name for name in templates if (folder / name).is_file()]
    if not own:
        raise GraderError(
            f"--prompts: {folder} holds none of {', '.join(templates)}. "
            f"Copy the ones to change from {bundled('prompts')}."
        )
    return templates | {path.name: _override(path, templates) for path in own}


def unedited(templates: Mapping[str, str], earlier: Setup | None) -> tuple[str, ...]:
    """The names of those that are as they were bundled, now or at the last run."""
    now = load_prompts(None)
    then = {name: earlier.prompts.get(name) for name in earlier.bundled} if earlier else {}
    return tuple(name for name, text in templates.items() if text in (now[name], then.get(name)))


def _override(path: Path, templates: Mapping[str, str]) -> str:
    text = _read(path)
    if not _DIVIDER.search(text):
        # This becomes part of the teacher's prompt, so to reword a reminder would regrade for her.
        text += "\n--- reminder ---" + _DIVIDER.split(templates[path.name])[1]
    try:
        Prompt(text, xml=False).reminder(**_REMINDER_VALUES[path.name])
    except (TemplateError, TypeError) as error:
        raise GraderError(
            f"{path} is not a usable template ({error}). "
            f"Compare it with {bundled('prompts') / path.name}."
        ) from error
    return text


def _read(path: Path) -> str:
    try:
        return decode(path.read_bytes()).replace("\r\n", "\n")
    except OSError as error:
        raise GraderError(f"Cannot read {path}: {error.strerror}.") from error
