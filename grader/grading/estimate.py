"""What a run should cost, from the requests that it would make. Nothing is called."""

from collections.abc import Iterator, Sequence
from itertools import chain

from grader.analysis.kinds import is_read
from grader.domain.essay import Essay
from grader.domain.grade import Answer, Role, Usage
from grader.domain.rubric import Rubric
from grader.engines.llm import dossier, evaluator, examiner, reviewer, student
from grader.engines.llm.client import Request
from grader.engines.llm.prompts import PromptConfig
from grader.engines.tasks import Ask
from grader.engines.wording import examiners_script
from grader.errors import EssayError, GraderError
from grader.grading.plan import Plan
from grader.grading.settings import language_models
from grader.models.prices import cost
from grader.models.spec import LOCAL, parse_spec
from grader.text.tokens import shortened, tokens_in

_ANSWER_TOKENS = 150
_THOUGHT_TOKENS = 30
_SUMMARY_TOKENS, _REASON_TOKENS, _NOTES_TOKENS = 150, 40, 400
_REVIEW_TOKENS = 60
_PROBES, _PROBE_TOKENS = 2, 150

Call = tuple[Role, Request, int]  # who is asked what, and the reply's likely size


def estimate(plan: Plan, essays: Sequence[Essay]) -> Usage:
    """Assumes that no reply is sent back or remembered, and that the provider caches nothing."""
    config, models = plan.prompts, language_models(plan.setup)
    if not essays or not models:
        return Usage()
    models = {role: spec for role, spec in models.items() if not _asks_yes_or_no(role, spec)}
    each_essay = (call for essay in essays for call in _essay_calls(config, essay.text, models))
    calls = chain(_examiners_calls(config) if "Examiner" in models else (), each_essay)
    total = sum((_priced(plan, *call) for call in calls), Usage())
    if str(LOCAL) in (plan.setup.models["Student"], plan.setup.models["Evaluator"]):
        total = sum([_reading(config.rubric)] * len(essays), total)
    return total


def _asks_yes_or_no(role: Role, spec: str) -> bool:
    return spec == str(LOCAL) and role != "Reviewer"


def _reading(rubric: Rubric) -> Usage:
    """With `--model local`: a call on each of the likeliest passages, for each question."""
    calls = _PROBES * sum(is_read(rubric, each) for each in rubric.questions)
    return Usage(calls, calls * _PROBE_TOKENS, calls)


def _examiners_calls(config: PromptConfig) -> Iterator[Call]:
    """These are made once for the whole class."""
    script = examiners_script(config.rubric)
    for turn, action in enumerate(script):
        request = examiner.examiner_request(config, Ask(script, script[:turn]))
        yield "Examiner", request, tokens_in(action) + _THOUGHT_TOKENS


def _essay_calls(config: PromptConfig, essay: str, models: dict[Role, str]) -> Iterator[Call]:
    if "Student" in models:
        yield from _students_calls(config, essay)
    if "Evaluator" in models or "Reviewer" in models:
        yield from _markers_calls(config, essay, models)


def _students_calls(config: PromptConfig, essay: str) -> Iterator[Call]:
    questions = config.rubric.questions
    shown = shortened(essay, config.context_tokens["Student"] * 3 // 4)
    if config.one_pass:
        yield "Student", student.one_pass_request(config, shown), _ANSWER_TOKENS * len(questions)
    for question in () if config.one_pass else questions:
        yield "Student", student.student_request(config, shown, question.text), _ANSWER_TOKENS


def _markers_calls(config: PromptConfig, essay: str, models: dict[Role, str]) -> Iterator[Call]:
    answer = shortened(essay, _ANSWER_TOKENS)
    answers = [Answer(each.text, answer) for each in config.rubric.questions]
    marker: Role = "Evaluator" if "Evaluator" in models else "Reviewer"
    try:
        evidence = dossier.compile_dossier(config, marker, essay, answers)
    except EssayError as too_large:
        raise GraderError(str(too_large)) from None  # no essay would fare better
    verdict_size = _SUMMARY_TOKENS + _REASON_TOKENS * len(config.rows.dimensions)
    if "Evaluator" in models:
        has_notes = "notes-start" in config.prompts["Evaluator"].instructions
        verdict_size += _NOTES_TOKENS * has_notes
        request = evaluator.evaluator_request(config, essay, evidence)
        yield "Evaluator", request, verdict_size
        if models["Evaluator"].startswith("local"):
            yield from (("Evaluator", request, 1) for _ in config.rubric.dimensions)
    if "Reviewer" in models:
        verdict = shortened(essay, verdict_size)
        request = reviewer.reviewer_request(config, essay, evidence, verdict, 1)
        yield "Reviewer", request, _REVIEW_TOKENS


def _priced(plan: Plan, role: Role, request: Request, reply_tokens: int) -> Usage:
    spec, size = parse_spec(plan.setup.models[role]), request.prompt_tokens
    return Usage(1, size, reply_tokens, cost=cost(spec, plan.setup.base_url, size, reply_tokens))
