"""A language model as the Examiner. Its Action must be the line of the script that is due."""

import re
from dataclasses import replace

from grader.domain.grade import Step
from grader.engines.llm import grammars
from grader.engines.llm.client import Request
from grader.engines.llm.guard import AskAgain, Guard, Outcome, TurnContext
from grader.engines.llm.prompts import PromptConfig
from grader.engines.tasks import Ask
from grader.engines.wording import HAND_OVER
from grader.models.calls import CallOptions, Token
from grader.text.quotes import fold
from grader.text.tokens import tokens_in

_BEGIN = "Begin the examination."
_ANSWERED = "The Student has answered."
_LABEL = re.compile(r"^[ \t*#>-]*(thought|action|reflection)[ \t*]*:[ \t*]*", re.I | re.M)
_NUMBERING = re.compile(r"^\W*(?:q(?:uestion)?\s*)?\d+\s*[.:)-]", re.I)


def examiner_request(config: PromptConfig, task: Ask) -> Request:
    prompt, context_tokens = config.prompts["Examiner"], config.context_tokens["Examiner"]
    questions = task.script[:-1]
    listed = "\n".join(f"{n}. {text}" for n, text in enumerate(questions, 1))
    system = f"{prompt.instructions}\n\n{prompt.section('questions', listed)}"
    options = CallOptions(min(400, context_tokens // 10) + max(map(tokens_in, task.script)))
    messages = [_BEGIN, *(text for turn in task.own_turns for text in (turn, _ANSWERED))]
    messages[-1] += "\n\n" + prompt.reminder(asked=len(task.own_turns), total=len(questions))
    request = Request(system, tuple(messages), options)
    if request.room(context_tokens) < 100:
        # The reminder holds the count, which is all that the earlier turns add.
        return replace(request, messages=(messages[-1],))
    return request


class ExaminerGuard(Guard):
    name = "Examiner"
    shared = True

    def __init__(self, context: TurnContext, task: Ask) -> None:
        model, essay, config = context
        grammar = grammars.examiner_grammar(task.script) if model.uses_grammars else None
        super().__init__(model, essay.trace, examiner_request(config, task).held_to(grammar))
        self._script, self._asked, self._due = task.script, len(task.own_turns), task.due

    async def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if mistake := self._mistake(_action(text)):
            raise AskAgain(f"{mistake} Your Action must be: {self._due}")
        return Outcome(text)

    async def give_up(self, text: str, problem: AskAgain) -> Outcome:
        reason = "The Examiner kept erring, so the harness took this turn."
        return Outcome(
            f"Action: {self._due}", steps=(Step(self.name, "harness", self._due, reason),)
        )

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
