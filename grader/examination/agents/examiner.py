"""The Examiner asks the teacher's questions in order, and sees no answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ag2 import Agent, Context
from ag2.events import BaseEvent

from grader.domain.grade import Step
from grader.engines.engine import Engine, Trace
from grader.engines.request import Request
from grader.engines.tasks import Ask, Outcome
from grader.engines.wording import HAND_OVER
from grader.examination.channel import Post, View, shown
from grader.examination.guard import AskAgain, Guard, guarded_agent
from grader.examination.panel import Panel
from grader.models.calls import CallOptions, Token
from grader.text.display import one_line
from grader.text.quotes import fold
from grader.text.tokens import tokens_in

VIEW = View("own_turns", lambda posts: [post for post in posts if post.speaker == "Examiner"])

_BEGIN = "Begin the examination."
_ANSWERED = "The Student has answered."
_LABEL = re.compile(r"^[ \t*#>-]*(thought|action|reflection)[ \t*]*:[ \t*]*", re.I | re.M)
_NUMBERING = re.compile(r"^\W*(?:q(?:uestion)?\s*)?\d+\s*[.:)-]", re.I)


def agent(engine: Engine, trace: Trace, panel: Panel) -> Agent[str]:
    return guarded_agent(ExaminerGuard, system_prompt(panel), engine, trace, panel)


def script(panel: Panel) -> tuple[str, ...]:
    """Everything that the Examiner is due to say."""
    return (*(one_line(question.text) for question in panel.rubric.questions), HAND_OVER)


def system_prompt(panel: Panel) -> str:
    prompt = panel.prompts["Examiner"]
    listed = "\n".join(f"{n}. {text}" for n, text in enumerate(script(panel)[:-1], 1))
    return f"{prompt.instructions}\n\n{prompt.section('questions', listed)}"


def examiner_request(panel: Panel, system: str, own_turns: Sequence[str]) -> Request:
    actions, context_tokens = script(panel), panel.context_tokens["Examiner"]
    reminder = panel.prompts["Examiner"].reminder(asked=len(own_turns), total=len(actions) - 1)
    options = CallOptions(min(400, context_tokens // 10) + max(map(tokens_in, actions)))
    messages = [_BEGIN, *(text for turn in own_turns for text in (turn, _ANSWERED))]
    messages[-1] += f"\n\n{reminder}"
    request = Request(system, tuple(messages), options, Ask(actions, len(own_turns)))
    if request.room(context_tokens) < 100:
        # The reminder holds the count, which is all that the earlier turns add.
        return replace(request, messages=(messages[-1],))
    return request


class ExaminerGuard(Guard):
    name = "Examiner"
    shared = True

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._panel: Panel = context.dependencies[Panel]
        self._script = script(self._panel)
        self._own_turns = [post.thinking for post in shown(event)]
        self._asked = len(self._own_turns)
        self._due = self._script[self._asked]

    def request(self) -> Request:
        return examiner_request(self._panel, self.prompt, self._own_turns)

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if mistake := self._mistake(_action(text)):
            raise AskAgain(f"{mistake} Your Action must be: {self._due}")
        return Outcome(text)

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        reason = "The Examiner kept erring, so the harness took this turn."
        return Outcome(
            f"Action: {self._due}", steps=(Step(self.name, "harness", self._due, reason),)
        )

    def result(self, outcome: Outcome) -> Post:
        if self._asked == len(self._script) - 1:
            return Post("Examiner", self._due, done=True, thinking=outcome.text)
        return Post("Examiner", self._due, question=self._asked, thinking=outcome.text)

    def _mistake(self, action: str) -> str | None:
        said = {fold(action), fold(_NUMBERING.sub("", action))}
        matches = [n for n, line in enumerate(self._script) if fold(line) in said]
        if self._asked in matches:
            return None
        if not matches:
            return "That is not one of the teacher's questions word for word, nor the hand-over."
        if matches[0] < self._asked:
            return "You have already asked that question."
        if self._script[matches[0]] == HAND_OVER:
            return "It is too early to hand over: questions remain."
        return "You skipped a question."


def _action(reply: str) -> str:
    """A reply with no labels is all Action."""
    _, *labelled = _LABEL.split(reply)
    if not labelled:
        return reply
    parts = zip(labelled[::2], labelled[1::2], strict=True)
    return " ".join(text.strip() for label, text in parts if label.lower() == "action")
