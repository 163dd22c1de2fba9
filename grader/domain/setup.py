"""The rubric, models and prompts of a run. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

from grader.domain.grade import Role
from grader.domain.rubric import KEEPS_GRADES, Rubric


@dataclass(frozen=True)
class Setup:
    """Everything besides the essay that decides a grade."""

    rubric: Rubric
    models: dict[Role, str]
    base_url: str | None = None
    prompts: dict[str, str] = field(default_factory=dict)
    prompts_folder: str | None = field(default=None, metadata=KEEPS_GRADES)
    context_tokens: int | None = None
    # The Evaluator's marked examples: each one's id, digest, and share of full marks.
    anchors: tuple[tuple[str, str, float], ...] = ()
    scorer: str = ""  # the built-in engine's version
    # Those of `prompts` that the teacher had not edited.
    bundled: tuple[str, ...] = field(default=(), metadata=KEEPS_GRADES)

    @property
    def engine(self) -> str:
        roles: dict[str, list[str]] = {}
        for role, spec in self.models.items():
            roles.setdefault(spec, []).append(role)
        if len(roles) == 1:
            return next(iter(roles))
        return " and ".join(f"{spec} ({', '.join(held)})" for spec, held in roles.items())


def deciding_part(value: Any) -> Any:
    """A setup, or a part of one, with each KEEPS_GRADES field put back to its default."""
    if isinstance(value, tuple):
        return tuple(map(deciding_part, value))
    if not is_dataclass(value) or isinstance(value, type):
        return value
    return replace(
        value,
        **{
            each.name: each.default
            if each.metadata == KEEPS_GRADES
            else deciding_part(getattr(value, each.name))
            for each in fields(value)
        },
    )
