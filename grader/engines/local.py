"""`--model local`: the built-in engine, with SmolLM3 beside the small reader.

The model is a poor judge of writing and of an argument's parts, so it is asked only what the small
reader is asked, and only of the passages that the small reader thinks likeliest.
"""

import math
from dataclasses import dataclass, replace

from grader.analysis.passages import Passage
from grader.analysis.reader import Hearing, Query
from grader.domain.grade import Role
from grader.engines.llm.client import ModelClient, Request
from grader.engines.tasks import Trace
from grader.errors import EssayError
from grader.models.calls import CallOptions, Completion
from grader.text.display import one_line
from grader.text.numbers import sigmoid
from grader.text.tokens import shortened

HEARD = 2  # passages for each question
WEIGHT = 0.35  # of the model's log odds, beside the small reader's, as it is too sure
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


@dataclass(frozen=True)
class LocalReader:
    """The built-in engine's second reader."""

    model: ModelClient
    trace: Trace
    speaker: Role

    async def __call__(
        self, passages: list[Passage], query: Query, small: list[Hearing]
    ) -> list[Hearing]:
        both = [replace(each, passage=0.0) for each in small]
        for at in sorted(range(len(small)), key=lambda at: -small[at].passage)[:HEARD]:
            own = math.log(small[at].passage / (1 - small[at].passage))
            asked = await self._log_odds(" ".join(passages[at].texts), query)
            both[at] = replace(small[at], passage=sigmoid(own + WEIGHT * asked))
        return both

    async def _log_odds(self, passage: str, query: Query) -> float:
        request, trace = probe(passage, query), self.trace

        async def ask() -> float:
            return log_odds_of_yes(await self.model.call(request, trace))

        key = (request.system, request.messages, trace.generation)
        log_odds, _ = await self.model.cached(key, ask, trace.essay_id, float)
        said, on = f"Yes: {sigmoid(log_odds):.0%}", f"On {shortened(passage, 30)}"
        trace.note(self.speaker, "tool", said, on)
        return log_odds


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


def log_odds_of_yes(reply: Completion) -> float:
    """Against No, at the reply's first token."""
    chances = reply.tokens[0].alternatives.items() if reply.tokens else ()
    yes, no = (sum(p for t, p in chances if t.strip().lower() == word) for word in ("yes", "no"))
    if not yes + no:
        raise EssayError("The local model said neither yes nor no. Run the command again.")
    return math.log((yes + 1e-6) / (no + 1e-6))
