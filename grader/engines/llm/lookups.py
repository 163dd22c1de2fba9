"""An essay too long for the Student's context: think, search or read, observe, then answer."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ag2 import Agent, Context
from ag2.events import BaseEvent, ModelResponse

from grader.analysis.analyser import Analysis
from grader.analysis.sentences import Sentence
from grader.domain.rubric import Question
from grader.engines.callback import CallbackConfig
from grader.engines.llm.client import TOOL_TOKENS, Request, TooLong
from grader.engines.llm.dossier import assignment
from grader.engines.llm.guard import TurnContext
from grader.engines.wording import defuse
from grader.errors import EssayError
from grader.models.ag2_private import LeanStream
from grader.models.calls import Completion
from grader.text.quotes import fold
from grader.text.tokens import shortened, tokens_in

MAX_STEPS = 4
_HITS = 4
_LEAST_SHARE = 80  # tokens: two or three sentences
_SPARE_TOKENS = 300  # for the model's own tool calls, or for sending its answer back


class Lookups:
    """For one question. `bare` is its request, with no essay in it."""

    def __init__(
        self, context: TurnContext, analysis: Analysis, bare: Request, question: Question
    ) -> None:
        self._model, essay, config = context
        self._prompt, self._assignment = config.prompts["Student"], assignment(config)
        self._analysis, self._trace, self.bare, self._steps = analysis, essay.trace, bare, 0
        context_tokens = self._model.context_tokens
        room = bare.room(context_tokens) - TOOL_TOKENS - _SPARE_TOKENS
        # The opening passages take two shares of the room, and each look-up one.
        self._share = room // (MAX_STEPS + 2)
        if self._share < _LEAST_SHARE:
            raise EssayError(
                f"A context of {context_tokens:,} tokens leaves the Student too little room "
                "to read this essay. Raise --context-tokens."
            )
        self._observations: dict[str, str] = {}
        wanted = analysis.passages(question)
        sentences = [each for each in analysis.sentences if each.text in wanted]
        self._seen = [self._show([*sentences, *analysis.search(question.text, 8)], 2 * self._share)]

    def invitation(self) -> Request:
        message = (
            f"The essay has {len(self._analysis.paragraphs)} paragraphs, and you are shown only "
            "the passages found for this question. Before you answer, you may think what is "
            f"missing and call search_essay or read_paragraph, up to {MAX_STEPS} times."
            f"\n\n{self.bare.messages[0]}"
        )
        # Held to the grammar of an answer, the model could call no tool.
        return replace(self.with_all_seen(), messages=(message,)).held_to(None)

    def with_all_seen(self) -> Request:
        passages = self._assignment + self._prompt.section("essay", "\n".join(self._seen))
        return replace(self.bare, system=f"{self._prompt.instructions}\n\n{passages}")

    async def answer(self, request: Request) -> Completion:
        """AG2 runs the tools. Once the steps or the room run out, they are no longer offered."""
        model, answers = self._model, list[Completion]()

        async def reply(
            history: Sequence[BaseEvent], context: Context, tools: Sequence[Any]
        ) -> ModelResponse:
            with suppress(TooLong):
                done = await model.call_with_tools(request, self._trace, history, context, tools)
                if not (calls := done.response.tool_calls):
                    answers.append(done)
                elif self._steps < MAX_STEPS:
                    self._steps += 1
                    return ModelResponse(done.response.message, tool_calls=calls)
            return ModelResponse()

        tools: list[Callable[..., Any]] = [self.search_essay, self.read_paragraph]
        agent = Agent("Student", request.system, config=CallbackConfig(reply), tools=tools)
        await agent.resume(*request.events(), stream=LeanStream())
        if answers:
            return answers[0]
        reason = "The look-ups ran out: asked to answer without tools."
        self._trace.note("Student", "harness", "", reason)
        return await model.call(self.with_all_seen(), self._trace)

    async def search_essay(self, query: str) -> str:
        """Find the essay's sentences that are nearest in meaning to the query."""
        return self._observe(
            f"search_essay({query})", lambda: self._show(self._analysis.search(query, _HITS))
        )

    async def read_paragraph(self, number: int) -> str:
        """Read one paragraph of the essay. The first is number 1."""
        paragraphs = self._analysis.paragraphs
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
