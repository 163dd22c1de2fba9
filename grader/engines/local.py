"""`--model local`: the built-in engine, with SmolLM3 beside the small reader.

The model is a poor judge of writing and of an argument's parts, so it is asked only what the small
reader is asked, and only of the passages that the small reader thinks likeliest.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from ag2 import Context
from ag2.events import BaseEvent

from grader.analysis.analyser import Analysis
from grader.analysis.kinds import is_read
from grader.analysis.passages import Found, Passage, best_answer, queries_for
from grader.analysis.reader import Hearing, Query, load_reader
from grader.domain.grade import Answer
from grader.domain.rubric import Question
from grader.engines.builtin.content import quoted_passages
from grader.engines.builtin.engine import BuiltinEngine, answered
from grader.engines.builtin.judge import version
from grader.engines.engine import Reply, Trace
from grader.engines.request import Request
from grader.engines.small_model import SmallModel
from grader.engines.tasks import Ask, Evaluate, Find
from grader.errors import EssayError
from grader.models.calls import CallOptions
from grader.text.display import one_line
from grader.text.language import is_english
from grader.text.tokens import shortened

HEARD = 2  # passages for each question
# The model's log odds are halved, as it is far surer than it is right.
WEIGHTS = (0.7, 0.35)  # of the small reader's log odds, and of the model's
_TOPIC_TOKENS = 300
_YES_OR_NO = CallOptions(reply_tokens=1, probabilities=True)
_STATES = """\
Decide whether a student's words really say the fact that the teacher wants. Any wording will do. \
Naming the topic is not saying the fact.

Student: A plant drinks through its underground parts.
Fact: Roots take up water from the soil.
Says it: Yes

Student: This is about roots and water and uptake and soil.
Fact: Roots take up water from the soil.
Says it: No

Student: Experts have long studied how supply affects prices, which is important.
Fact: Prices rise when supply falls.
Says it: No

Student: Prices do not rise when supply falls.
Fact: Prices rise when supply falls.
Says it: No

Student: fighting was expensive so he made people pay more
Fact: The king raised taxes to pay for the war.
Says it: Yes"""
_ANSWERS = "You answer questions about a student's text, strictly."

AskModel = Callable[[str, Query], Awaitable[float]]


class LocalEngine(SmallModel):
    async def reply(
        self, request: Request, messages: Sequence[BaseEvent], context: Context, **options: Any
    ) -> Reply:
        async def ask(passage: str, query: Query) -> float:
            odds = log_odds_of_yes(await self.complete(probe(passage, query), context, **options))
            speaker = "Student" if isinstance(request.task, Find) else "Evaluator"
            said, on = f"Yes: {_probability(odds):.0%}", f"On {shortened(passage, 30)}"
            context.dependencies[Trace].note(speaker, "tool", said, on)
            return odds

        # The built-in engine reads only English, so the model judges any other essay alone.
        match task := request.task:
            case Find(analysis, question) if is_english(analysis.text):
                if is_read(analysis.rubric, question):
                    found = await _find(analysis, question, analysis.passages_for(question), ask)
                    return Reply.of(answered(analysis, found))
            case Evaluate(analysis, given) if is_english(analysis.text):
                pairs = zip(analysis.rubric.questions, given, strict=True)
                answers = [await _with_confidence(analysis, *pair, ask) for pair in pairs]
                request = replace(request, task=replace(task, answers=tuple(answers)))
            case Ask():
                pass
            case _:
                return await super().reply(request, messages, context, **options)
        return await BuiltinEngine().reply(request, messages, context, **options)

    def unspoken(self, request: Request) -> tuple[object, ...]:
        match request.task:
            case Find(analysis):
                return (version(), repr(analysis.rubric))
            case Evaluate(analysis, answers):
                return (version(), repr(analysis.rubric), repr(answers))
        return ()


async def _with_confidence(
    analysis: Analysis, question: Question, answer: Answer, ask: AskModel
) -> Answer:
    if answer.confidence is not None or not is_read(analysis.rubric, question):
        return answer
    found = await _find(analysis, question, quoted_passages(analysis, answer), ask)
    return replace(answer, confidence=found.confidence)


async def _find(
    analysis: Analysis, question: Question, passages: list[Passage], ask: AskModel
) -> Found:
    queries = queries_for(analysis.rubric, question, passages) if passages else []
    return best_answer(passages, [await _hear(passages, each, ask) for each in queries])


async def _hear(passages: list[Passage], query: Query, ask: AskModel) -> list[Hearing]:
    small = [await asyncio.to_thread(load_reader().read, each.texts, query) for each in passages]
    both = [replace(each, passage=0.0) for each in small]
    for at in sorted(range(len(small)), key=lambda at: -small[at].passage)[:HEARD]:
        own = math.log(small[at].passage / (1 - small[at].passage))
        asked = await ask(" ".join(passages[at].texts), query)
        both[at] = replace(small[at], passage=_probability(WEIGHTS[0] * own + WEIGHTS[1] * asked))
    return both


def probe(passage: str, query: Query) -> Request:
    """Each opens with what the next one shares, so that llama.cpp reads that only once."""
    task = one_line(shortened(query.topic, _TOPIC_TOKENS))
    about, wanted = f"The question was: {task}\n" * bool(task), one_line(query.text)
    if query.is_point:
        return Request(
            _STATES, (f"{about}Student: {passage}\nFact: {wanted}\nSays it:",), _YES_OR_NO
        )
    asked = "Does the text give a real, specific answer to this question? Yes or No."
    return Request(_ANSWERS, (f"{about}Text: {passage}\nQuestion: {wanted}\n{asked}",), _YES_OR_NO)


def log_odds_of_yes(reply: Reply) -> float:
    """Against No, at the reply's first token."""
    chances = reply.tokens[0].alternatives.items() if reply.tokens else ()
    yes, no = (sum(p for t, p in chances if t.strip().lower() == word) for word in ("yes", "no"))
    if not yes + no:
        raise EssayError("The local model said neither yes nor no. Run the command again.")
    return math.log((yes + 1e-6) / (no + 1e-6))


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
