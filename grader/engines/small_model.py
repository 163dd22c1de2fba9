"""A small model on this machine: held to a grammar, and cheap to ask again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ag2 import Context
from ag2.events import BaseEvent

from grader.engines import grammars
from grader.engines.engine import Reply, Trace
from grader.engines.language_model import LanguageModel
from grader.engines.piecemeal import Piecemeal
from grader.engines.request import Request
from grader.engines.tasks import Ask, Evaluate, Find, Review, Task
from grader.engines.wording import answer_with
from grader.models.calls import CallOptions
from grader.models.meter import Meter
from grader.models.service import Service
from grader.text.language import is_english
from grader.text.tokens import shortened

_HINT_TOKENS = 150


class SmallModel(LanguageModel):
    one_essay_at_a_time = True  # taking turns would push each essay out of the model's cache

    def __init__(self, service: Service, meter: Meter) -> None:
        super().__init__(service, meter)
        self.context_tokens -= _HINT_TOKENS

    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        task = request.task

        async def complete(message: str, opening: str, wanted: CallOptions) -> Reply:
            piece = Request(request.system, (message, opening), wanted)
            return await self.complete(piece, context, **options)

        if isinstance(task, Evaluate):
            return Reply.of(await Piecemeal(task, complete, context.dependencies[Trace]).verdict())
        if isinstance(task, Find) and task.shown_whole and is_english(task.analysis.text):
            messages = request.adding(_hint(task)).load(context)
        if task and not request.tools:  # a grammar for the answer would forbid tool calls
            request = replace(request, options=replace(request.options, grammar=_grammar(task)))
        return await super().reply(request, messages, context, **options)

    async def complete(self, piece: Request, context: Context, **options: Any) -> Reply:
        """One of the several calls that a turn may be made of."""
        return await super().reply(piece, piece.load(context), context, **options)


def _grammar(task: Task) -> str | None:
    match task:
        case Ask(script):
            return grammars.examiner_grammar(script)
        case Find(analysis, _, shown_whole):
            return grammars.student_grammar(analysis.text if shown_whole else "")
        case Review():
            return grammars.reviewer_grammar()
    return None


def _hint(task: Find) -> str:
    """Unaided, a small model quotes the essay's first sentence for every question."""
    found = task.analysis.passages(task.question)
    hint = (
        "A search found this. Quote it, unless you know a better passage."
        if found
        else "A search found nothing on this question, so the likely answer is:"
    )
    return f"{hint}\n{shortened(answer_with(found), _HINT_TOKENS)}"
