"""The Tutor's turn: one request, checked by code and sent back a bounded number of times."""

from ag2 import Context
from ag2.events import BaseEvent, TextInput

from grader.advice.tutor.brief import Brief
from grader.advice.tutor.draft import Draft
from grader.domain.feedback import Feedback
from grader.engines.engine import Engine, Trace
from grader.engines.request import Request
from grader.engines.tasks import Outcome
from grader.errors import EssayError
from grader.examination.guard import AskAgain, Guard, ask, guarded_agent
from grader.models.calls import Token

_MOST_PROBLEMS = 5  # to tell the model of at once


async def write(brief: Brief, request: Request, engine: Engine, trace: Trace) -> Feedback:
    """Raises EssayError if no draft passes."""
    agent = guarded_agent(TutorGuard, request.system, engine, trace, brief, _Opening(request))
    feedback: Feedback = await ask(agent, TextInput(request.messages[0]))
    return feedback


class _Opening:
    """The context's own Request is replaced by each call, so the first is kept apart."""

    def __init__(self, request: Request) -> None:
        self.request = request


class TutorGuard(Guard):
    name = "Tutor"

    def __init__(self, event: BaseEvent, context: Context) -> None:
        super().__init__(event, context)
        self._brief: Brief = context.dependencies[Brief]
        self._opening: _Opening = context.dependencies[_Opening]

    def request(self) -> Request:
        return self._opening.request

    def check(self, text: str, tokens: tuple[Token, ...]) -> Outcome:
        if problems := Draft(text, self._brief).problems():
            raise AskAgain("\n".join([*problems[:_MOST_PROBLEMS], "Write all the lines again."]))
        return Outcome(text)

    def give_up(self, text: str, problem: AskAgain) -> Outcome:
        last = str(problem).partition("\n")[0]
        raise EssayError(f"No draft passed the checks. The last was sent back with: {last}")

    def result(self, outcome: Outcome) -> Feedback:
        return Draft(outcome.text, self._brief).feedback()
