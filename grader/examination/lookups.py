"""An essay too long for the Student's context: think, search or read, observe, then answer."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ag2 import Context
from ag2.events import BaseEvent, ModelResponse
from ag2.middleware import BaseMiddleware
from ag2.middleware.base import LLMCall

from grader.analysis.analyser import Analysis
from grader.analysis.sentences import Sentence
from grader.domain.rubric import Question
from grader.engines.engine import Trace
from grader.engines.language_model import TOOL_TOKENS, TooLong
from grader.engines.request import Request
from grader.engines.wording import defuse
from grader.errors import EssayError
from grader.examination.dossier import assignment
from grader.examination.panel import Panel
from grader.text.quotes import fold
from grader.text.tokens import shortened, tokens_in

MAX_STEPS = 4
_HITS = 4
_LEAST_SHARE = 80  # tokens: two or three sentences
_SPARE_TOKENS = 300  # for the model's own tool calls, or for sending its answer back


class LookupLimit(BaseMiddleware):
    """Once the steps or the room run out, the Student answers from what it has seen."""

    _steps = 0

    async def on_llm_call(
        self, call_next: LLMCall, events: Sequence[BaseEvent], context: Context
    ) -> ModelResponse:
        if context.dependencies[Request].tools:
            with suppress(TooLong):
                response = await call_next(events, context)
                self._steps += bool(response.tool_calls)
                if self._steps <= MAX_STEPS or not response.tool_calls:
                    return response
            reason = "The look-ups ran out: asked to answer without tools."
            context.dependencies[Trace].note("Student", "harness", "", reason)
            events = context.dependencies[Lookups].with_all_seen().load(context)
        return await call_next(events, context)


class Lookups:
    def __init__(self, panel: Panel, analysis: Analysis, trace: Trace) -> None:
        self._prompt, self._context_tokens = (
            panel.prompts["Student"],
            panel.context_tokens["Student"],
        )
        self._reading, self._trace, self._assignment = analysis, trace, assignment(panel)

    def begin(self, bare: Request, question: Question) -> None:
        """Start on a question. `bare` is its request, with no essay in it."""
        self.bare = bare
        room = bare.room(self._context_tokens) - TOOL_TOKENS - _SPARE_TOKENS
        # The opening passages take two shares of the room, and each look-up one.
        self._share = room // (MAX_STEPS + 2)
        if self._share < _LEAST_SHARE:
            raise EssayError(
                f"A context of {self._context_tokens:,} tokens leaves the Student too little room "
                "to read this essay. Raise --context-tokens."
            )
        self._observations: dict[str, str] = {}
        analysis = self._reading
        wanted = analysis.passages(question)
        sentences = [each for each in analysis.sentences if each.text in wanted]
        self._seen = [self._show([*sentences, *analysis.search(question.text, 8)], 2 * self._share)]

    def invitation(self) -> Request:
        message = (
            f"The essay has {len(self._reading.paragraphs)} paragraphs, and you are shown only the "
            "passages found for this question. Before you answer, you may think what is missing "
            f"and call search_essay or read_paragraph, up to {MAX_STEPS} times."
            f"\n\n{self.bare.messages[0]}"
        )
        return replace(self.with_all_seen(), messages=(message,), tools=True)

    def with_all_seen(self) -> Request:
        passages = self._assignment + self._prompt.section("essay", "\n".join(self._seen))
        return replace(self.bare, system=f"{self._prompt.instructions}\n\n{passages}")

    async def search_essay(self, query: str) -> str:
        """Find the essay's sentences that are nearest in meaning to the query."""
        return self._observe(
            f"search_essay({query})", lambda: self._show(self._reading.search(query, _HITS))
        )

    async def read_paragraph(self, number: int) -> str:
        """Read one paragraph of the essay. The first is number 1."""
        paragraphs = self._reading.paragraphs
        if not 1 <= number <= len(paragraphs):
            return f"The paragraphs are numbered from 1 to {len(paragraphs)}."
        text = f"(paragraph {number}) {defuse(paragraphs[number - 1])}"
        return self._observe(f"read_paragraph({number})", lambda: shortened(text, self._share))

    def _observe(self, action: str, look: Callable[[], str]) -> str:
        key = fold(action)
        if key in self._observations:
            self._trace.note("Student", "tool", action, "Repeated, so answered from memory.")
            return f"You have done that already. It gave:\n{self._observations[key]}"
        if len(self._observations) >= MAX_STEPS:
            return "No look-ups remain. Answer from what you have seen."
        self._observations[key] = found = look()
        self._seen.append(found)
        self._trace.note("Student", "tool", action, found)
        return found

    def _show(self, sentences: Iterable[Sentence], tokens: int | None = None) -> str:
        room, shown = tokens or self._share, list[str]()
        lines = (f"(paragraph {each.paragraph + 1}) {defuse(each.text)}" for each in sentences)
        for line in dict.fromkeys(lines):
            if shown and tokens_in(line) > room:
                break
            shown.append(shortened(line, room))
            room -= tokens_in(shown[-1]) + 1
        return "\n".join(shown) or "Nothing was found."
