"""A model on the teacher's own server, which is most often a small one."""

from collections.abc import Sequence
from typing import Any

from ag2 import Context
from ag2.events import BaseEvent

from grader.engines.engine import Reply
from grader.engines.language_model import LanguageModel
from grader.engines.request import Request
from grader.engines.tasks import Find, FindAll

# Told only to quote, a small model answers the question itself, and invents what is missing.
# It attends to the last thing that it was asked.
_COPY = (
    "Do not answer in your own words. Which sentences of the essay (at most three) give the "
    "answer? Reply with only those sentences, copied exactly, each in double quotes. "
    "If there are none, reply: Not addressed"
)
_COPY_ALL = (
    "Do not answer in your own words. For each question, which sentences of the essay (at most "
    "two) give the answer? Reply with only the question's number and those sentences, copied "
    "exactly, each in double quotes. If there are none, write the number and: Not addressed"
)


class SelfHostedModel(LanguageModel):
    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        match request.task:
            case Find(shown_whole=True):
                messages = request.adding(_COPY).load(context)
            case FindAll():
                messages = request.adding(_COPY_ALL).load(context)
        return await super().reply(request, messages, context, **options)
