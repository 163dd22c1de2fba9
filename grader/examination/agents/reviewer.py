"""The Reviewer is a second marker: it passes the verdict, or sends it back with feedback."""

import json

from ag2 import Agent, Context
from ag2.events import BaseEvent

from grader.analysis.analyser import Analysis
from grader.domain.grade import Step
from grader.domain.scheme import has_scheme
from grader.engines.engine import Engine, Trace
from grader.engines.request import Request
from grader.engines.tasks import Outcome, Review
from grader.engines.wording import format_verdict
from grader.examination.channel import Post, View, answers_in, last_verdict, shown, spoken_aloud
from grader.examination.dossier import Dossier, compile_dossier, copied_in, quotable, system_prompt
from grader.examination.guard import AskAgain, Guard, guarded_agent
from grader.examination.panel import Panel
from grader.models.calls import CallOptions, Token
from grader.text.display import one_line, printable
from grader.text.quotes import EssayIndex
from grader.text.tokens import shortened

VIEW = View("examination", spoken_aloud)

_VERDICTS = ("pass", "needs_improvement", "fail")
_FORMAT = (
    'Reply with one JSON object: {"verdict": "pass", "needs_improvement" or "fail", '
    '"feedback": "..."}'
)


def agent(
    engine: Engine, trace: Trace, panel: Panel, analysis: Analysis, index: EssayIndex
) -> Agent[str]:
    prompt = system_prompt(panel, "Reviewer", analysis.text)
    return guarded_agent(ReviewerGuard, prompt, engine, trace, panel, analysis, index)


def reviewer_request(
    panel: Panel, system: str, dossier: Dossier, verdict: str, round_number: int
) -> Request:
    prompt = panel.prompts["Reviewer"]
    parts = (
        dossier.evidence,
        prompt.section("verdict", verdict),
        prompt.reminder(round=round_number),
    )
    options = CallOptions(min(600, panel.context_tokens["Reviewer"] // 12))
    return Request(system, ("\n\n".join(parts),), options, Review())


class ReviewerGuard(Guard):
    name = "Reviewer"

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._panel: Panel = context.dependencies[Panel]
        self._reading: Analysis = context.dependencies[Analysis]
        self._index: EssayIndex = context.dependencies[EssayIndex]
        self.corrections = self._panel.max_revisions
        self._seen = shown(event)
        self._verdict = last_verdict(self._seen, self._panel.rubric)
        self._round = 1 + sum(post.speaker == "Reviewer" for post in self._seen)

    def request(self) -> Request:
        panel, analysis, block = self._panel, self._reading, self._seen[-1].text
        answers = answers_in(self._seen, panel.rubric)
        dossier = compile_dossier(panel, "Reviewer", analysis.text, answers, copied_in(analysis))
        if self._verdict.dimensions and not has_scheme(panel.rubric):
            # It reviews the scores that would stand, which may be expected levels.
            block = format_verdict(self._verdict, panel.rubric)
        return reviewer_request(panel, self.prompt, dossier, block, self._round)

    def cache_key(self, first: Request) -> tuple[object, ...]:
        return (*super().cache_key(first), self._round)

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if review := _read_review(text):
            others = " ".join([quotable(self._panel.rows), *(post.text for post in self._seen)])
            review["feedback"] = self._index.checked(review["feedback"], others)
            return Outcome(printable(json.dumps(review, ensure_ascii=False)))
        raise AskAgain(_FORMAT)

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        reason = "The Reviewer gave no readable review, so the verdict stands unchecked."
        step = Step(self.name, "harness", "", reason)
        return Outcome(reason, flags={"unverified": reason}, steps=(step,))

    def result(self, outcome: Outcome) -> Post:
        review = _read_review(outcome.text)
        if review is None or review["verdict"] == "pass":
            return Post("Reviewer", outcome.text, done=True, flags=outcome.flags)
        # Feedback cannot move a score that no language model gave.
        if self._round <= self._panel.max_revisions and self._verdict.was_read:
            return Post("Reviewer", outcome.text)
        feedback = shortened(one_line(printable(review["feedback"])), 80)
        flags = {"unverified": f"The Reviewer did not pass the last verdict: {feedback}"}
        return Post("Reviewer", outcome.text, done=True, flags=flags)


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
