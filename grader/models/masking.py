"""A request as it leaves for a model's server, with no known name in it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from ag2 import Context
from ag2.events import (
    BaseEvent,
    Input,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextInput,
    ToolResultsEvent,
)

from grader.domain.masking import Mask

_EXPLANATION = (
    "\n\nA word such as [Name] stands for a name that is hidden from you. It is no fault of the "
    "writer's. Copy it as it is in any quotation."
)


def masked(
    mask: Mask, messages: Sequence[BaseEvent], context: Context
) -> tuple[list[BaseEvent], Context]:
    """Copies: the agent's own history keeps the real words."""
    mask.used = True
    system = mask.hide("\n\n".join(context.prompt)) + _EXPLANATION * mask.hides_words
    return [_event(mask, each) for each in messages], replace(context, prompt=[system])


def _event(mask: Mask, event: BaseEvent) -> BaseEvent:
    event = copy(event)
    if isinstance(event, ModelRequest):
        event.parts = _parts(mask, event.parts)
    elif isinstance(event, ModelResponse) and event.content:
        event.message = ModelMessage(mask.hide(event.content))
    elif isinstance(event, ToolResultsEvent):
        event.results = [copy(each) for each in event.results]
        for each in event.results:
            each.result = copy(each.result)
            each.result.parts = _parts(mask, each.result.parts)
    return event


def _parts(mask: Mask, parts: Sequence[Input]) -> list[Input]:
    return [TextInput(mask.hide(p.content)) if isinstance(p, TextInput) else p for p in parts]
