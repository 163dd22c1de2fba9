"""What a run is asked to do, and the setup that follows from that and from earlier runs."""

import math
import os
from dataclasses import dataclass, replace
from pathlib import Path

from grader.analysis.kinds import kinds_of
from grader.domain.grade import Judged, Role
from grader.domain.rubric import Dimension, Rubric
from grader.domain.setup import Setup
from grader.engines.llm.prompts import file_name, load_prompts, unedited
from grader.errors import GraderError
from grader.models.prices import cost
from grader.models.spec import LOCAL, check_base_url, parse_spec
from grader.text.quotes import fold

BUILTIN = "builtin"
_ANY_STUDENT = "1"  # the version that the first release stored
_LEAST = {
    "concurrency": 1,
    "timeout": 0.001,
    "max_turns": 1,
    "max_revisions": 0,
    "max_tokens": 0,
    "max_cost": 0,
    "context_tokens": 1024,
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `grader grade`. Where one is None, the results folder's own choice stands."""

    model: str | None = None
    examiner_model: str | None = None
    student_model: str | None = None
    evaluator_model: str | None = None
    reviewer_model: str | None = None  # "none" removes the Reviewer
    transcribe_model: str | None = None  # never remembered: it is sent pictures that show names
    base_url: str | None = None  # "" goes back to the provider's own server
    prompts: str | Path | None = None
    context_tokens: int | None = None
    anchors: bool | None = None
    concurrency: int | None = None  # 8, or 1 for a slow server on this machine
    timeout: float | None = None
    max_turns: int | None = None
    max_revisions: int = 2
    max_tokens: int | None = None
    max_cost: float | None = None
    fresh: bool = False
    replace: bool = False  # what is handed in stands, even an earlier draft or an unrelated text
    one_pass: bool = False
    standard: str | Path | None = None  # a file from `calibrate --save`
    id_column: str | None = None
    text_column: str | None = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            value = getattr(self, name)
            if value is not None and not least <= value < math.inf:
                raise GraderError(f"--{name.replace('_', '-')} must be at least {least}.")

    @property
    def role_models(self) -> dict[Role, str]:
        given: dict[Role, str | None] = {
            "Examiner": self.examiner_model,
            "Student": self.student_model,
            "Evaluator": self.evaluator_model,
            "Reviewer": self.reviewer_model,
        }
        return {role: spec for role, spec in given.items() if spec is not None}


def language_models(setup: Setup) -> dict[Role, str]:
    return {role: spec for role, spec in setup.models.items() if spec != BUILTIN}


def can_answer_in_one_pass(setup: Setup) -> bool:
    """On this machine a call costs nothing, and the essay is read only once in any case."""
    return parse_spec(setup.models["Student"]).provider not in (BUILTIN, "local")


def check_prices(setup: Setup, settings: Settings) -> None:
    for spec in language_models(setup).values():
        check_price(spec, setup.base_url, settings)


def check_price(spec: str, base_url: str | None, settings: Settings) -> None:
    if settings.max_cost is not None and cost(parse_spec(spec), base_url, 1, 1) is None:
        raise GraderError(
            f"The price of {spec} is unknown, so --max-cost cannot be kept. "
            "Use --max-tokens instead."
        )


def scores_by_code(model: str) -> bool:
    spec = parse_spec(model)
    return spec.provider == "builtin" or spec == LOCAL


def judged_by(model: str, rubric: Rubric, dimension: Dimension) -> Judged:
    row = kinds_of(rubric)[dimension.id]
    if row.kind == "teacher" or (scores_by_code(model) and not row.has_builtin_judge):
        return "teacher"
    return "measured" if scores_by_code(model) and row.kind != "content" else "read"


def with_teachers_rows(rubric: Rubric, model: str, paid_for: Rubric | None) -> Rubric:
    """What this Evaluator cannot judge is the teacher's, unless she has paid to have it judged."""
    kept = {each.id for each in paid_for.for_machine.dimensions} if paid_for else set()
    rows = tuple(
        replace(each, judge_from="teacher")
        if each.id not in kept and judged_by(model, rubric, each) == "teacher"
        else each
        for each in rubric.dimensions
    )
    rubric = replace(rubric, dimensions=rows)
    if not (rubric.for_machine.dimensions and rubric.for_machine.questions):
        raise GraderError(
            f"This rubric asks nothing that {model} can judge. See `grader rubric check`, and give "
            'a row "kind: content" or "kind: writing", with a question.'
        )
    return rubric


def choose_setup(rubric: Rubric, settings: Settings, earlier: Setup | None) -> Setup:
    models = _models(settings, earlier)
    is_free = all(map(scores_by_code, models.values()))
    paid_for = earlier.rubric if earlier and earlier.models == models and not is_free else None
    if not rubric.parts:
        rubric = with_teachers_rows(rubric, models["Evaluator"], paid_for)
    if paid_for:  # a source whose marks and signs are now read better is still the same source
        stored = {(each.name, fold(each.text)): each for each in paid_for.sources}
        sources = (stored.get((each.name, fold(each.text)), each) for each in rubric.sources)
        rubric = replace(rubric, sources=tuple(sources))
    roles = [role for role, spec in models.items() if spec != BUILTIN]
    base_url = _base_url(models, settings, earlier)
    folder = settings.prompts or (earlier.prompts_folder if earlier else None)
    folder = Path(folder).resolve() if folder else None
    prompts = load_prompts(folder if roles or settings.prompts else None)
    prompts = {file_name(role): prompts[file_name(role)] for role in roles}
    kept = earlier and set(language_models(earlier).values()) & set(models.values())
    remembered_context = earlier.context_tokens if earlier and kept else None
    return Setup(
        rubric=rubric,
        models=models,
        base_url=base_url,
        prompts=prompts,
        prompts_folder=str(folder) if folder and roles else None,
        context_tokens=(settings.context_tokens or remembered_context) if roles else None,
        scorer=_scorer(rubric, models, earlier),
        bundled=unedited(prompts, earlier),
    )


def chosen_model(settings: Settings) -> tuple[str, str | None]:
    """The model and its server, for a command that has no results folder to go by."""
    models = _models(settings, None)
    return models["Evaluator"], _base_url(models, settings, None)


def _scorer(rubric: Rubric, models: dict[Role, str], earlier: Setup | None) -> str:
    """The built-in engine's version, unless a new one would make a paid verdict stale."""
    from grader.engines.builtin.judge import version  # loads numpy, which `rubric check` must not

    kinds = "".join(f" {each.id}:{each.kind}" for each in rubric.dimensions if each.kind)
    if models["Evaluator"] != BUILTIN:
        student = _ANY_STUDENT if models["Student"] == BUILTIN else ""
        return student + kinds if all(map(scores_by_code, models.values())) else student
    if "Reviewer" in models and earlier and earlier.models == models:
        return earlier.scorer
    return version() + kinds


def _models(settings: Settings, earlier: Setup | None) -> dict[Role, str]:
    """--model starts afresh, so that `--model builtin` leaves no hosted Reviewer behind."""
    if earlier and settings.model is None:
        models = dict(earlier.models)
    else:
        default = os.environ.get("GRADER_MODEL") or BUILTIN
        spec = default if settings.model is None else settings.model
        models = {"Examiner": spec, "Student": spec, "Evaluator": spec}
    models |= settings.role_models
    if models.get("Reviewer", "").lower() == "none":
        del models["Reviewer"]
    models = {role: str(parse_spec(spec)) for role, spec in models.items()}
    if models.get("Reviewer") == BUILTIN:
        raise GraderError(
            "The built-in engine cannot be a second marker. Give --reviewer-model a language model."
        )
    return models


def _base_url(models: dict[Role, str], settings: Settings, earlier: Setup | None) -> str | None:
    providers = _served_providers(models)
    if not providers:
        if settings.base_url and not settings.transcribe_model:
            raise GraderError("--base-url needs a model to ask there. Add --model openai:NAME.")
        return None
    if settings.base_url is not None:
        return check_base_url(settings.base_url) if settings.base_url else None
    from_environment = os.environ.get("GRADER_BASE_URL")
    names_a_model = settings.model is not None or settings.role_models
    # Essays meant for the school's own server must not go to the provider's for want of a flag.
    same_server = earlier and providers & _served_providers(earlier.models)
    if earlier and same_server and not (names_a_model and from_environment):
        if earlier.base_url and providers - _served_providers(earlier.models):
            raise GraderError(
                f"These results use {earlier.base_url}, and would now send it another provider's "
                'calls and key. Give --base-url again if you mean that, or --base-url "".'
            )
        return earlier.base_url
    return check_base_url(from_environment, "GRADER_BASE_URL") if from_environment else None


def _served_providers(models: dict[Role, str]) -> set[str]:
    return {parse_spec(spec).provider for spec in models.values()} - {BUILTIN, "local"}
