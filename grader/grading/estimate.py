"""What a run should cost, from the requests that it would make. Nothing is called."""

from collections.abc import Iterator, Sequence
from itertools import chain

from grader.analysis.kinds import is_read
from grader.domain.essay import Essay
from grader.domain.grade import Answer, Role, Usage
from grader.domain.rubric import Rubric
from grader.engines.request import Request
from grader.errors import EssayError, GraderError
from grader.examination import dossier
from grader.examination.agents import evaluator, examiner, reviewer, student
from grader.examination.panel import Panel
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
    panel, models = plan.panel, language_models(plan.setup)
    if not essays or not models:
        return Usage()
    models = {role: spec for role, spec in models.items() if not _asks_yes_or_no(role, spec)}
    each_essay = (call for essay in essays for call in _essay_calls(panel, essay.text, models))
    calls = chain(_shared_calls(panel), each_essay)
    total = sum((_priced(plan, *call) for call in calls if call[0] in models), Usage())
    if str(LOCAL) in (plan.setup.models["Student"], plan.setup.models["Evaluator"]):
        total = sum([_reading(panel.rubric)] * len(essays), total)
    return total


def _asks_yes_or_no(role: Role, spec: str) -> bool:
    return spec == str(LOCAL) and role != "Reviewer"


def _reading(rubric: Rubric) -> Usage:
    """With `--model local`: a call on each of the likeliest passages, for each question."""
    calls = _PROBES * sum(is_read(rubric, each) for each in rubric.questions)
    return Usage(calls, calls * _PROBE_TOKENS, calls)


def _shared_calls(panel: Panel) -> Iterator[Call]:
    system, actions = examiner.system_prompt(panel), examiner.script(panel)
    for turn, action in enumerate(actions):
        request = examiner.examiner_request(panel, system, actions[:turn])
        yield "Examiner", request, tokens_in(action) + _THOUGHT_TOKENS


def _essay_calls(panel: Panel, essay: str, models: dict[Role, str]) -> Iterator[Call]:
    questions = [question.text for question in panel.rubric.questions]
    system = student.system_prompt(
        panel, shortened(essay, panel.context_tokens["Student"] * 3 // 4)
    )
    if panel.one_pass:
        yield "Student", student.one_pass_request(panel, system), _ANSWER_TOKENS * len(questions)
    for question in () if panel.one_pass else questions:
        yield "Student", student.student_request(panel, system, question), _ANSWER_TOKENS
    answers = [Answer(text, shortened(essay, _ANSWER_TOKENS)) for text in questions]
    try:
        evidence = dossier.compile_dossier(panel, "Evaluator", essay, answers)
    except EssayError as too_large:
        raise GraderError(str(too_large)) from None  # no essay would fare better
    verdict_size = _SUMMARY_TOKENS + _REASON_TOKENS * len(panel.rows.dimensions)
    verdict_size += _NOTES_TOKENS if "notes-start" in panel.prompts["Evaluator"].instructions else 0
    system = dossier.system_prompt(panel, "Evaluator", essay)
    request = evaluator.evaluator_request(panel, system, evidence)
    yield "Evaluator", request, verdict_size
    if models.get("Evaluator", "").startswith("local"):
        yield from (("Evaluator", request, 1) for _ in panel.rubric.dimensions)
    if "Reviewer" in models:
        system, verdict = (
            dossier.system_prompt(panel, "Reviewer", essay),
            shortened(essay, verdict_size),
        )
        yield (
            "Reviewer",
            reviewer.reviewer_request(panel, system, evidence, verdict, 1),
            _REVIEW_TOKENS,
        )


def _priced(plan: Plan, role: Role, request: Request, reply_tokens: int) -> Usage:
    spec, size = parse_spec(plan.setup.models[role]), request.prompt_tokens
    return Usage(1, size, reply_tokens, cost=cost(spec, plan.setup.base_url, size, reply_tokens))
