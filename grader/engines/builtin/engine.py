"""The built-in engine: it does an agent's task from the data, and reads no prompt."""

import asyncio
from collections.abc import Sequence
from typing import Any

from ag2 import Context
from ag2.events import BaseEvent

from grader.analysis.analyser import Analysis
from grader.analysis.kinds import is_read
from grader.analysis.passages import Found
from grader.engines.builtin.judge import judge
from grader.engines.engine import Engine, Reply
from grader.engines.request import Request
from grader.engines.tasks import Ask, Evaluate, Find, Outcome
from grader.engines.wording import answer_with, format_verdict
from grader.errors import GraderError
from grader.text.tokens import UNLIMITED


class BuiltinEngine(Engine):
    model = "builtin"
    context_tokens = UNLIMITED

    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        match request.task:
            case Ask(script, due):
                return Reply.of(Outcome(script[due]))
            case Find(analysis, question) if is_read(analysis.rubric, question):
                return Reply.of(
                    answered(analysis, await asyncio.to_thread(analysis.find, question))
                )
            case Find(analysis, question):
                passages = tuple(analysis.passages(question))
                return Reply.of(Outcome(answer_with(passages), quotes=passages))
            case Evaluate(analysis, answers, rows):
                verdict = judge(analysis, answers)
                return Reply.of(Outcome(format_verdict(verdict, rows), verdict=verdict))
        raise GraderError("The built-in engine cannot do this. Name a language model with --model.")

    async def close(self) -> None:
        """It holds nothing open."""


def answered(analysis: Analysis, found: Found) -> Outcome:
    """The Student quotes the sentences that convinced the reader."""
    quotes = tuple(analysis.prose.sentences[at].excerpt for at in found.places)
    return Outcome(answer_with(quotes), quotes=quotes, confidence=found.confidence)
