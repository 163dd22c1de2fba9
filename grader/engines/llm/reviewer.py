"""A language model as the Reviewer, whose reply is one JSON object."""

import json

from grader.domain.grade import Step
from grader.domain.scheme import has_scheme
from grader.engines.llm import grammars
from grader.engines.llm.client import Request
from grader.engines.llm.dossier import Dossier, quotable, system_prompt
from grader.engines.llm.guard import AskAgain, Guard, Outcome, TurnContext
from grader.engines.llm.prompts import PromptConfig
from grader.engines.tasks import CheckVerdict, Opinion
from grader.engines.wording import format_verdict
from grader.models.calls import CallOptions, Token
from grader.text.display import printable

_VERDICTS = ("pass", "needs_improvement", "fail")
_FORMAT = (
    'Reply with one JSON object: {"verdict": "pass", "needs_improvement" or "fail", '
    '"feedback": "..."}'
)


def reviewer_request(
    config: PromptConfig, essay: str, dossier: Dossier, verdict: str, round_number: int
) -> Request:
    prompt = config.prompts["Reviewer"]
    parts = (
        dossier.evidence,
        prompt.section("verdict", verdict),
        prompt.reminder(round=round_number),
    )
    options = CallOptions(min(600, config.context_tokens["Reviewer"] // 12))
    return Request(system_prompt(config, "Reviewer", essay), ("\n\n".join(parts),), options)


class ReviewerGuard(Guard):
    name = "Reviewer"

    def __init__(self, context: TurnContext, task: CheckVerdict, dossier: Dossier) -> None:
        model, essay, config = context
        block = task.said[-1]
        if task.verdict.dimensions and not has_scheme(config.rubric):
            # It reviews the scores that would stand, which may be expected levels.
            block = format_verdict(task.verdict, config.rubric)
        request = reviewer_request(config, essay.text, dossier, block, task.round)
        grammar = grammars.reviewer_grammar() if model.uses_grammars else None
        super().__init__(model, essay.trace, request.held_to(grammar))
        self.corrections, self._index = config.max_revisions, essay.index
        self._quotable = " ".join([quotable(config.rows), *task.said])
        self.extra_cache_key = (task.round,)

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if review := _read_review(text):
            review["feedback"] = self._index.checked(review["feedback"], self._quotable)
            return Outcome(printable(json.dumps(review, ensure_ascii=False)))
        raise AskAgain(_FORMAT)

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        reason = "The Reviewer gave no readable review, so the verdict stands unchecked."
        step = Step(self.name, "harness", "", reason)
        return Outcome(reason, flags={"unverified": reason}, steps=(step,))

    def opinion(self, outcome: Outcome) -> Opinion:
        review = _read_review(outcome.text)
        objection = review["feedback"] if review and review["verdict"] != "pass" else None
        return Opinion(outcome.text, objection, outcome.flags)


def _read_review(reply: str) -> dict[str, str] | None:
    """The last outermost object with a known verdict, whatever fences or chatter surround it."""
    review, position = None, 0
    while (start := reply.find("{", position)) >= 0:
        try:
            found, position = json.JSONDecoder(strict=False).raw_decode(reply, start)
        except (ValueError, RecursionError):
            if '"verdict"' in reply[start:].split("{", 2)[1]:
                return None  # a broken review, whose inner objects must not speak for it
            position = start + 1
            continue
        verdict = str(found.get("verdict")).strip().lower().replace(" ", "_")
        if verdict in _VERDICTS:
            review = {"verdict": verdict, "feedback": str(found.get("feedback") or "")}
    return review
